import Chess.Distance

/-! # Reflections and swaps of axes, and one cell from each orbit -/
namespace Chess

open Extended

variable {X Y : Piece} {B : Board} {x y c v w : List Int} {t : Int} {i : Nat}

/-! ## The symmetries of a piece -/

/-- The signs of the steps never matter. -/
class SignSymmetric (X : Piece) : Prop where
  of_abs {v w : List Int} : v.map abs = w.map abs → X v → X w

/-- The axes after the first `d` may be permuted. -/
class Exchangeable (X : Piece) (d : Nat) : Prop where
  of_perm {v w : List Int} : v.take d = w.take d → v.Perm w → X v → X w

/-- Only the lengths of the steps matter: not their signs, their order, or the axes that stand still. -/
class BySteps (X : Piece) : Prop where
  of_steps {v w : List Int} : (steps v).Perm (steps w) → X v → X w

theorem steps_abs (v : List Int) : steps (v.map abs) = steps v := by simp [steps, abs, Function.comp_def]
theorem steps_of_abs (h : v.map abs = w.map abs) : steps v = steps w := by rw [← steps_abs, h, steps_abs]
theorem steps_perm (h : v.Perm w) : (steps v).Perm (steps w) := (h.map _).filter _

theorem zero_mem_of_abs (h : v.map abs = w.map abs) : 0 ∈ v ↔ 0 ∈ w := by
  simpa [abs] using congrArg (0 ∈ ·) h

instance [BySteps X] : SignSymmetric X := ⟨fun h => BySteps.of_steps (.of_eq (steps_of_abs h))⟩
instance [BySteps X] (d : Nat) : Exchangeable X d := ⟨fun _ h => BySteps.of_steps (steps_perm h)⟩

theorem bounded_of_steps {r : Int} (h : (steps v).Perm (steps w)) (nonneg : 0 ≤ r) (bounded : ∀ a ∈ v, abs a ≤ r) :
    ∀ a ∈ w, abs a ≤ r := by
  have : longest w ≤ r.toNat := longest_of_perm h ▸ longest_le.2 (by grind [abs])
  grind [longest_le, abs]

theorem squares_eq (v : List Int) : sum v (fun a => a * a) = ((steps v).map fun m => m * m).sum := by
  induction v with
  | nil => rfl
  | cons a v ih => have := @Int.natAbs_mul_self a; grind [sum, steps_cons]

instance : BySteps Q := ⟨fun h queen a ha b hb => queen a (h.mem_iff.2 ha) b (h.mem_iff.2 hb)⟩
instance : BySteps K := ⟨fun h => bounded_of_steps h (by decide)⟩
instance (s : List Int) : BySteps (leaper s) := ⟨fun h leap => h.symm.trans leap⟩
instance (s : List Int) : BySteps (rider s) := ⟨fun h ⟨c, positive, leap⟩ => ⟨c, positive, h.symm.trans leap⟩⟩
instance (m : Int) : BySteps (euclidean m) := ⟨fun h => by simp [euclidean, squares_eq, (h.map _).sum_nat]⟩
instance (a b : Int) : BySteps (slider a b) := ⟨fun h => And.imp (BySteps.of_steps h) (by simp [moving, h.length_eq])⟩
instance : BySteps Beven := ⟨fun h => And.imp (BySteps.of_steps h) (by simp [moving, h.length_eq])⟩
instance : BySteps BS := ⟨fun h => And.imp (BySteps.of_steps h) (by simp [moving, h.length_eq])⟩
instance [BySteps X] [BySteps Y] : BySteps (X ∪ Y) := ⟨fun h => Or.imp (BySteps.of_steps h) (BySteps.of_steps h)⟩

instance [BySteps X] (r : Nat) : BySteps (limited X (OfNat.ofNat r)) :=
  ⟨fun h => And.imp (BySteps.of_steps h) (bounded_of_steps h (Int.natCast_nonneg r))⟩

theorem take_of_abs (h : v.map abs = w.map abs) : (v.take i).map abs = (w.take i).map abs := by simp [List.map_take, h]

section
open SignSymmetric

instance : SignSymmetric Rstar := ⟨fun h => And.imp (of_abs h) (zero_mem_of_abs h).1⟩
instance : SignSymmetric Bbar := ⟨fun h => And.imp (of_abs h) (mt (zero_mem_of_abs h).2)⟩
instance : SignSymmetric R := ⟨fun h => And.imp (of_abs h) (zero_mem_of_abs (take_of_abs h)).1⟩
instance : SignSymmetric Chess.B := ⟨fun h => And.imp (of_abs h) (by simp [moving, steps_of_abs (take_of_abs h)])⟩
instance [SignSymmetric X] [SignSymmetric Y] : SignSymmetric (X ∪ Y) := ⟨fun h => Or.imp (of_abs h) (of_abs h)⟩

instance [SignSymmetric X] (r : Int) : SignSymmetric (limited X r) :=
  ⟨fun h => And.imp (of_abs h) (by simpa using (congrArg (∀ a ∈ ·, a ≤ r) h).mp)⟩

end

section
open Exchangeable

instance (d : Nat) : Exchangeable Rstar d := ⟨fun same h => And.imp (of_perm same h) h.mem_iff.1⟩
instance (d : Nat) : Exchangeable Bbar d := ⟨fun same h => And.imp (of_perm same h) (mt h.mem_iff.2)⟩
instance : Exchangeable R 2 := ⟨fun same h => And.imp (of_perm same h) (same ▸ id)⟩
instance : Exchangeable Chess.B 2 := ⟨fun same h => And.imp (of_perm same h) (same ▸ id)⟩

instance : Exchangeable P 2 := ⟨fun {v w} same h => by
  have : v.head? = w.head? := by simpa [List.head?_take] using congrArg List.head? same
  simp only [P, this, h.mem_iff, imp_self]⟩

instance : Exchangeable Pbar 2 := ⟨fun {v w} same h => And.imp (of_perm same h) <| by
  rw [← v.take_append_drop 2, ← w.take_append_drop 2, same, List.perm_append_left_iff] at h
  simp only [moving, (steps_perm h).length_eq, imp_self]⟩

instance (d : Nat) [Exchangeable X d] [Exchangeable Y d] : Exchangeable (X ∪ Y) d :=
  ⟨fun same h => Or.imp (of_perm same h) (of_perm same h)⟩

instance (d : Nat) [Exchangeable X d] (r : Int) : Exchangeable (limited X r) d :=
  ⟨fun same h => And.imp (of_perm same h) (by simp only [h.mem_iff, imp_self])⟩

end

/-! ## Reflections -/

theorem SignSymmetric.of_entries [SignSymmetric X] (move : X v) (length : v.length = w.length)
    (same : ∀ i < v.length, w⟦i⟧ = v⟦i⟧ ∨ w⟦i⟧ = -v⟦i⟧) : X w :=
  of_abs (eq_of_entries (by simpa) (by grind [abs])) move

theorem Within.symm [SignSymmetric X] (h : Within X B t x y) : Within X B t y x := by
  induction h with
  | stay nonneg => exact stay nonneg
  | move _ attacks ih =>
    obtain ⟨hy, hz, _, legal⟩ := attacks
    exact ((step hz hy fun _ => SignSymmetric.of_entries legal (by grind) (by grind)).trans ih).mono (by omega)

theorem diameter_le_twice (X : Piece) (B : Board) [SignSymmetric X] : diameter X B ≤ radius X B + radius X B := by
  cases same : radius X B with
  | infinite => simp
  | finite t =>
    obtain ⟨c, _, near⟩ := radius_le.1 (eq_iff.1 same).1
    obtain ⟨_, near⟩ := eccentricity_le.1 near
    exact diameter_le.2 ⟨by omega, fun x hx y hy => (near x hx).symm.trans (near y hy)⟩

/-- Reflects the axes on which `c` is in the upper half. -/
def mirror (B : Board) (c x : Cell) : Cell :=
  vector B.length fun i => if B⟦i⟧ ≤ 2 * c⟦i⟧ then B⟦i⟧ - 1 - x⟦i⟧ else x⟦i⟧

theorem mirror_mem (h : x ∈ cells B) : mirror B c x ∈ cells B := by grind [mem_cells, mirror]

theorem mirror_mirror (h : x ∈ cells B) : mirror B c (mirror B c x) = x :=
  eq_of_entries (by grind [mem_cells, mirror]) (by grind [mirror])

theorem mirror_onto (X : Piece) [SignSymmetric X] (B : Board) (c : Cell) : Onto X B (mirror B c) X B where
  mem _ := mirror_mem
  onto _ h := ⟨_, mirror_mem h, mirror_mirror h⟩
  keeps x y := fun ⟨hx, hy, _, legal⟩ => .step (mirror_mem hx) (mirror_mem hy) fun _ => by
    have := length_of_mem hx; have := length_of_mem hy
    exact SignSymmetric.of_entries legal (by grind [mirror]) (by grind [mirror])

theorem eccentricity_mirror [SignSymmetric X] (h : x ∈ cells B) :
    eccentricity X B (mirror B c x) = eccentricity X B x :=
  le_antisymm ((mirror_onto X B c).eccentricity x)
    (by simpa only [mirror_mirror h] using (mirror_onto X B c).eccentricity (mirror B c x))

/-- How many coordinates are left of a side, up to reflection. -/
def half (n : Int) : Int := (n + 1) / 2

theorem mirror_self (h : x ∈ cells B) : mirror B x x ∈ cells (B.map half) := by grind [mem_cells, mirror, half]

/-! ## Swaps -/

/-- Exchanges the entries `i` and `i + 1`. -/
def swap {α : Type} : Nat → List α → List α
  | 0, a :: b :: x => b :: a :: x
  | i + 1, a :: x => a :: swap i x
  | _, x => x

theorem swap_swap : swap i (swap i x) = x := by fun_induction swap i x <;> grind [swap]
theorem swap_perm : x.Perm (swap i x) := by fun_induction swap i x <;> grind
theorem swap_map {α β : Type} (f : α → β) (x : List α) : (swap i x).map f = swap i (x.map f) := by
  induction i generalizing x <;> rcases x with _ | ⟨a, _ | ⟨b, x⟩⟩ <;> simp_all [swap]

theorem swap_take {d : Nat} (h : d ≤ i) : x.take d = (swap i x).take d := by
  fun_induction swap i x generalizing d <;> cases d <;> grind

theorem swap_mem (h : x ∈ cells B) : swap i x ∈ cells (swap i B) := by
  induction i generalizing x B with
  | zero => rcases B with _ | ⟨_, _ | _⟩ <;> rcases x with _ | ⟨_, _ | _⟩ <;> simp_all [swap]
  | succ i ih => cases B <;> cases x <;> simp_all [swap]

theorem swap_displacement (h : x.length = y.length) :
    displacement (swap i x) (swap i y) = swap i (displacement x y) := by
  induction i generalizing x y with
  | zero => rcases y with _ | ⟨_, _ | _⟩ <;> rcases x with _ | ⟨_, _ | _⟩ <;> simp_all [swap]
  | succ i ih => cases y <;> cases x <;> simp_all [swap]

theorem swap_equal (h : x⟦i⟧ = x⟦i + 1⟧) : swap i x = x := by fun_induction swap i x <;> simp_all

theorem swap_onto {d : Nat} [Exchangeable X d] (late : d ≤ i) : Onto X B (swap i) X (swap i B) where
  mem _ := swap_mem
  onto z h := ⟨swap i z, swap_swap (x := B) ▸ swap_mem h, swap_swap⟩
  keeps x y := fun ⟨hx, hy, _, legal⟩ => .step (swap_mem hx) (swap_mem hy) fun _ => by
    rw [swap_displacement (by rw [length_of_mem hx, length_of_mem hy])]
    exact Exchangeable.of_perm (swap_take late) swap_perm legal

theorem eccentricity_swap {d : Nat} [Exchangeable X d] (late : d ≤ i) :
    eccentricity X (swap i B) (swap i x) = eccentricity X B x :=
  le_antisymm ((swap_onto late).eccentricity x)
    (by simpa only [swap_swap] using (swap_onto (X := X) (B := swap i B) late).eccentricity (swap i x))

/-- What each swap keeps, each permutation keeps. -/
theorem perm_of_swaps {α : Type} {p : List α → Prop} (swaps : ∀ i l, p l → p (swap i l)) {l m : List α}
    (h : l.Perm m) : p l → p m := by
  induction h generalizing p with
  | nil => exact id
  | cons a _ ih => exact ih (p := fun l => p (a :: l)) fun i l => swaps (i + 1) (a :: l)
  | swap a b l => exact swaps 0 _
  | trans _ _ first second => exact fun h => second swaps (first swaps h)

/-! ## Orbits -/

/-- Each cell is as eccentric as one that is listed. -/
def Orbits (X : Piece) (B : Board) (listed : List Cell) : Prop :=
  ∀ x ∈ cells B, ∃ r ∈ listed, r ∈ cells B ∧ eccentricity X B r = eccentricity X B x

/-- The cells below `cut` of each side, whose coordinates ascend along equal sides after the first `d` axes. -/
def ascending (cut : Int → Int) : (d : Nat) → (low : Int) → Board → List Cell
  | _, _, [] => [[]]
  | d, low, n :: B => (range low (cut n - 1)).flatMap fun a =>
      (ascending cut (d - 1) (if d = 0 ∧ B.head? = some n then a else 0) B).map (a :: ·)

theorem mem_ascending {cut : Int → Int} {d : Nat} {low : Int} (mem : x ∈ cells (B.map cut))
    (first : B = [] ∨ low ≤ x⟦0⟧)
    (sorted : ∀ i, d ≤ i → i + 1 < B.length → B⟦i⟧ = B⟦i + 1⟧ → x⟦i⟧ ≤ x⟦i + 1⟧) : x ∈ ascending cut d low B := by
  induction B generalizing x d low with
  | nil => simp_all [ascending]
  | cons n B ih =>
    obtain ⟨a, x, rfl, _, mem⟩ := mem_cells_cons.1 mem
    refine List.mem_flatMap.2 ⟨a, by simp at first ⊢; omega, List.mem_map_of_mem (ih mem ?_ fun i _ _ => ?_)⟩
    · have := sorted 0
      cases B <;> cases x <;> simp_all <;> grind
    · exact sorted (i + 1) (by omega) (by simpa)

/-- Each swap of a descent lowers this. -/
def disorder : Cell → Nat
  | [] => 0
  | a :: x => x.countP (· < a) + disorder x

theorem disorder_swap (inside : i + 1 < x.length) (descent : x⟦i + 1⟧ < x⟦i⟧) : disorder (swap i x) < disorder x := by
  induction i generalizing x with
  | zero => rcases x with _ | ⟨a, _ | ⟨b, x⟩⟩ <;> simp_all [swap, disorder]; grind
  | succ i ih => cases x <;> simp_all [swap, disorder, ← swap_perm.countP_eq]

theorem exists_ascending (cut : Int → Int) (d : Nat) [Exchangeable X d] (hx : x ∈ cells B)
    (low : x ∈ cells (B.map cut)) :
    ∃ r ∈ ascending cut d 0 B, r ∈ cells B ∧ eccentricity X B r = eccentricity X B x := by
  induction h : disorder x using Nat.strongRecOn generalizing x with
  | ind _ ih =>
    by_cases descent : ∃ i, d ≤ i ∧ i + 1 < B.length ∧ B⟦i⟧ = B⟦i + 1⟧ ∧ x⟦i + 1⟧ < x⟦i⟧
    · obtain ⟨i, late, inside, equal, descent⟩ := descent
      rw [← eccentricity_swap (x := x) late, swap_equal equal]
      refine ih _ (h ▸ disorder_swap (length_of_mem hx ▸ inside) descent) (swap_equal equal ▸ swap_mem hx) ?_ rfl
      simpa only [← swap_map, swap_equal equal] using swap_mem (i := i) low
    · exact ⟨x, mem_ascending low (by cases B <;> cases x <;> simp_all) (by grind), hx, rfl⟩

variable (X B)

theorem Orbits.none : Orbits X B (cells B) := fun x h => ⟨x, h, h, rfl⟩

theorem Orbits.swaps (d : Nat) [Exchangeable X d] : Orbits X B (ascending id d 0 B) :=
  fun _ h => exists_ascending id d h (by simpa)

theorem Orbits.reflections (d : Nat) [Exchangeable X d] [SignSymmetric X] : Orbits X B (ascending half d 0 B) :=
  fun x h => eccentricity_mirror (X := X) (c := x) h ▸ exists_ascending half d (mirror_mem h) (mirror_self h)

end Chess
