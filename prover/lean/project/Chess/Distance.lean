import Chess.Boards

/-! # Paths, the order of the four distances, and maps that take paths to paths -/
namespace Chess

open Extended

variable {X Y : Piece} {B C : Board} {x y z : Cell} {s t : Int}

namespace Within

theorem nonneg (h : Within X B t x y) : 0 ≤ t := by induction h <;> omega

theorem mono (h : Within X B s x y) (le : s ≤ t) : Within X B t x y := by
  induction h generalizing t with
  | stay => exact stay (by omega)
  | move _ attacks ih => simpa using (ih (t := t - 1) (by omega)).move attacks

theorem one (h : Attacks X B x y) : Within X B 1 x y := (stay (Int.le_refl 0)).move h

theorem trans (first : Within X B s x y) (second : Within X B t y z) : Within X B (s + t) x z := by
  induction second with
  | stay => exact first.mono (by omega)
  | move _ attacks ih => exact ((ih first).move attacks).mono (by omega)

theorem mem (h : Within X B t x y) (hx : x ∈ cells B) : y ∈ cells B := by
  cases h with
  | stay => exact hx
  | move _ attacks => exact attacks.2.1

theorem zero_iff : Within X B 0 x y ↔ x = y := by
  refine ⟨fun h => ?_, fun h => h ▸ stay (Int.le_refl 0)⟩
  generalize zero : (0 : Int) = t at h
  cases h with
  | stay => rfl
  | move before => have := before.nonneg; omega

theorem succ_iff (nonneg : 0 ≤ t) :
    Within X B (t + 1) x z ↔ Within X B t x z ∨ ∃ y, Within X B t x y ∧ Attacks X B y z := by
  refine ⟨fun h => ?_, fun | .inl h => h.mono (by omega) | .inr ⟨_, h, attacks⟩ => h.move attacks⟩
  generalize next : t + 1 = s at h
  cases h with
  | stay => exact .inl (stay nonneg)
  | move before attacks => exact .inr ⟨_, before.mono (by omega), attacks⟩

/-- A move of the piece, or none. -/
theorem step (hx : x ∈ cells B) (hy : y ∈ cells B) (h : x ≠ y → X (displacement x y)) : Within X B 1 x y := by
  by_cases same : x = y
  · exact same ▸ stay (by decide)
  · exact one ⟨hx, hy, same, h same⟩

theorem map (f : Cell → Cell) (keeps : ∀ x y, Attacks X B x y → Within Y C 1 (f x) (f y)) (h : Within X B t x y) :
    Within Y C t (f x) (f y) := by
  induction h with
  | stay nonneg => exact stay nonneg
  | move _ attacks ih => exact ih.trans (keeps _ _ attacks)

/-- A path on a board is one on any board that holds a copy of it, shifted by `offset`. -/
theorem shift {x' y' : Cell} (offset : Nat → Int) (h : Within X B t x y)
    (lengths : C.length = B.length ∧ x'.length = B.length ∧ y'.length = B.length)
    (fits : ∀ i < B.length,
      0 ≤ offset i ∧ offset i + B⟦i⟧ ≤ C⟦i⟧ ∧ x'⟦i⟧ = x⟦i⟧ + offset i ∧ y'⟦i⟧ = y⟦i⟧ + offset i) :
    Within X C t x' y' := by
  let f (z : Cell) := vector B.length fun i => z⟦i⟧ + offset i
  have mem {z} (hz : z ∈ cells B) : f z ∈ cells C := by grind [mem_cells]
  rw [show x' = f x from eq_of_entries (by grind) (by grind), show y' = f y from eq_of_entries (by grind) (by grind)]
  refine h.map f fun x y ⟨hx, hy, _, _⟩ => step (mem hx) (mem hy) fun _ => ?_
  have := length_of_mem hx; have := length_of_mem hy
  rwa [show displacement (f x) (f y) = displacement x y from eq_of_entries (by grind) (by grind)]

end Within

theorem distance_le : distance X B x y ≤ t ↔ Within X B t x y := by
  rw [distance, least_le fun _ => Within.nonneg]
  exact ⟨fun ⟨_, h, le⟩ => h.mono le, fun h => ⟨t, h, Int.le_refl t⟩⟩

theorem eccentricity_le : eccentricity X B x ≤ t ↔ 0 ≤ t ∧ ∀ y ∈ cells B, Within X B t x y := by
  simp only [eccentricity, maximum_le, distance_le]

theorem radius_le : radius X B ≤ t ↔ ∃ x ∈ cells B, eccentricity X B x ≤ t := by rw [radius, minimum_le]

theorem diameter_le : diameter X B ≤ t ↔ 0 ≤ t ∧ ∀ x ∈ cells B, ∀ y ∈ cells B, Within X B t x y := by
  simp only [diameter, maximum_le, eccentricity_le]
  grind

/-- No side is empty. -/
abbrev Proper (B : Board) : Prop := ∀ n ∈ B, 1 ≤ n

theorem Proper.cube {n k : Int} (h : 1 ≤ n) : Proper (cube n k) := fun _ mem => List.eq_of_mem_replicate mem ▸ h

theorem Proper.exists_cell (h : Proper B) : ∃ x, x ∈ cells B :=
  ⟨vector B.length fun _ => 0, by have := all_entries.1 h; grind [mem_cells]⟩

variable (X B)

theorem distance_nonneg (x y : Cell) : 0 ≤ distance X B x y := le_of_bounds fun _ h => (distance_le.1 h).nonneg
theorem eccentricity_nonneg (x : Cell) : 0 ≤ eccentricity X B x := le_of_bounds fun _ h => (eccentricity_le.1 h).1
theorem diameter_nonneg : 0 ≤ diameter X B := le_of_bounds fun _ h => (diameter_le.1 h).1

theorem radius_nonneg : 0 ≤ radius X B :=
  le_of_bounds fun _ h => have ⟨_, _, h⟩ := radius_le.1 h; (eccentricity_le.1 h).1

theorem distance_self (x : Cell) : distance X B x x ≤ 0 := distance_le.2 (.stay (Int.le_refl 0))

theorem distance_pos (x y : Cell) (differ : x ≠ y) : 1 ≤ distance X B x y :=
  le_of_not_le (t := 1) fun h => differ (Within.zero_iff.1 (distance_le.1 h))

theorem distance_le_eccentricity (x y : Cell) (hy : y ∈ cells B) : distance X B x y ≤ eccentricity X B x :=
  le_of_bounds fun _ h => distance_le.2 ((eccentricity_le.1 h).2 y hy)

theorem radius_le_eccentricity (x : Cell) (hx : x ∈ cells B) : radius X B ≤ eccentricity X B x :=
  le_of_bounds fun _ h => radius_le.2 ⟨x, hx, h⟩

theorem eccentricity_le_diameter (x : Cell) (hx : x ∈ cells B) : eccentricity X B x ≤ diameter X B :=
  le_of_bounds fun _ h => eccentricity_le.2 ⟨(diameter_le.1 h).1, (diameter_le.1 h).2 x hx⟩

theorem radius_le_diameter (proper : Proper B) : radius X B ≤ diameter X B :=
  have ⟨x, hx⟩ := proper.exists_cell
  le_trans (radius_le_eccentricity X B x hx) (eccentricity_le_diameter X B x hx)

/-- `f` maps one board onto another, and each path to one that is no longer. -/
structure Onto (f : Cell → Cell) (Y : Piece) (C : Board) : Prop where
  mem : ∀ x ∈ cells B, f x ∈ cells C
  onto : ∀ z ∈ cells C, ∃ x ∈ cells B, f x = z
  keeps : ∀ x y, Attacks X B x y → Within Y C 1 (f x) (f y)

namespace Onto

variable {X B} {f : Cell → Cell} (h : Onto X B f Y C)
include h

theorem distance (x y : Cell) : distance Y C (f x) (f y) ≤ distance X B x y :=
  le_of_bounds fun _ bound => distance_le.2 ((distance_le.1 bound).map f h.keeps)

theorem eccentricity (x : Cell) : eccentricity Y C (f x) ≤ eccentricity X B x := by
  refine le_of_bounds fun t bound => ?_
  rw [eccentricity_le] at *
  refine ⟨bound.1, fun z hz => ?_⟩
  obtain ⟨y, hy, rfl⟩ := h.onto z hz
  exact (bound.2 y hy).map f h.keeps

theorem radius : radius Y C ≤ radius X B := le_of_bounds fun _ bound =>
  have ⟨x, hx, bound⟩ := radius_le.1 bound
  radius_le.2 ⟨f x, h.mem x hx, le_trans (h.eccentricity x) bound⟩

theorem diameter : diameter Y C ≤ diameter X B := by
  refine le_of_bounds fun t bound => ?_
  rw [Chess.diameter, maximum_le] at *
  refine ⟨bound.1, fun z hz => ?_⟩
  obtain ⟨x, hx, rfl⟩ := h.onto z hz
  exact le_trans (h.eccentricity x) (bound.2 x hx)

end Onto
end Chess
