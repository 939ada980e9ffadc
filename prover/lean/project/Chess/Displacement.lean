import Chess.Gaps

/-! # Lower bounds from one displacement that few moves cannot make -/
namespace Chess

open Extended

variable {X : Piece} {B C : Board} {x y v g : List Int} {q : Extended} {t : Int} {k : Nat}

/-- Each eccentricity is at least the distance across `v` on a box that holds the board, wherever the start is. -/
theorem radius_by_displacement [SignSymmetric X] (far : t ≤ distance X C x y)
    (check : C.length = B.length ∧ x.length = B.length ∧ y.length = B.length ∧ ∀ i < B.length,
      x⟦i⟧ = (B⟦i⟧ - 1) / 2 ∧ C⟦i⟧ = B⟦i⟧ + x⟦i⟧ ∧ x⟦i⟧ ≤ y⟦i⟧ ∧ y⟦i⟧ - x⟦i⟧ ≤ B⟦i⟧ / 2) : t ≤ radius X B :=
  le_trans far <| le_of_bounds fun s h => by
    obtain ⟨z, hz, near⟩ := radius_le.1 h
    rw [← eccentricity_mirror (c := z) hz] at near
    obtain ⟨_, low⟩ := mem_cells.1 (mirror_self hz)
    generalize mirror B z z = c at *
    clear far h hz
    have path := (eccentricity_le.1 near).2 (vector B.length fun i => c⟦i⟧ + y⟦i⟧ - x⟦i⟧)
      (mem_cells.2 (by grind [half]))
    exact distance_le.2 (path.shift (fun i => x⟦i⟧ - c⟦i⟧) (by omega) (by grind [half]))

/-- If signs never matter, a path may be reflected to make any displacement with the same gaps. -/
theorem Attains.signed [SignSymmetric X] (e : Attains X B q (v.map abs)) (bound : q ≤ t) :
    ∃ x ∈ cells B, ∃ y ∈ cells B, displacement x y = v ∧ Within X B t x y := by
  obtain ⟨x, hx, y, hy, gaps, path⟩ := e t bound
  let c := vector B.length fun i => if y⟦i⟧ - x⟦i⟧ = v⟦i⟧ then 0 else B⟦i⟧
  have lengths := And.intro (length_of_mem hx) (length_of_mem hy)
  have length : B.length = v.length := by simpa [lengths] using congrArg List.length gaps
  refine ⟨_, mirror_mem (c := c) hx, _, mirror_mem hy, eq_of_entries (by simpa [mirror]) fun i hi => ?_,
    path.map _ (mirror_onto X B c).keeps⟩
  replace hi : i < B.length := by simpa [mirror] using hi
  have inside := (mem_cells.1 hx).2 i hi
  have same := congrArg (·⟦i⟧) gaps
  rw [entry_map (by simpa [lengths]), entry_map (by omega), entry_displacement (by omega) (by omega)] at same
  rw [entry_displacement (by simpa [mirror]) (by simpa [mirror])]
  simp only [mirror, c, entry_vector hi, abs] at same ⊢
  split <;> split <;> omega

/-! ## Displacements that few directions do not span -/

/-- The linear map that takes `d` to zero, by clearing its entry `p`. -/
def eliminate (d : List Int) (p : Nat) (u : List Int) : List Int :=
  let a := d⟦p⟧; let b := u⟦p⟧
  List.zipWith (fun x y => a * x - b * y) u d

/-- The shortest vector on the same line, with a positive first entry. -/
def primitive (u : List Int) : List Int :=
  let divisor : Int := u.foldl (fun m a => m.gcd a.natAbs) (0 : Nat)
  let c := if (u.find? (· != 0)).getD 0 < 0 then -divisor else divisor
  let w := u.map (· / c)
  if u = w.map (c * ·) then w else u

def lines (vectors : List (List Int)) : List (List Int) := ((vectors.filter (·.any (· != 0))).map primitive).eraseDups

/-- Whether `v` is in the span of no `t` of the directions. With few left to choose, it does not pay to merge them. -/
def escapes : (t : Nat) → (directions : List (List Int)) → (v : List Int) → Bool
  | 0, _, v => v.any (· != 0)
  | t + 1, directions, v => v.any (· != 0) && go t (escapes t) v directions
where
  go (t : Nat) (next : List (List Int) → List Int → Bool) (v : List Int) : List (List Int) → Bool
    | [] => true
    | d :: rest =>
      let map := eliminate d (d.findIdx (· != 0))
      (d.all (· == 0) || next (if t = 0 then [] else if t = 1 then rest.map map else lines (rest.map map)) (map v)) &&
        go t next v rest

/-- On the first `k` axes, `v` is a sum of at most `t` multiples of the directions. -/
def Spanned (k t : Nat) (directions : List (List Int)) (v : List Int) : Prop :=
  ∃ terms : List (Int × List Int), terms.length ≤ t ∧ (∀ e ∈ terms, e.2 ∈ directions) ∧
    ∀ i < k, v⟦i⟧ = sum terms fun e => e.1 * e.2⟦i⟧

theorem Spanned.of_terms {t : Nat} {directions : List (List Int)} (terms : List (Nat → Int)) (few : terms.length ≤ t)
    (each : ∀ f ∈ terms, (∀ i < k, f i = 0) ∨ ∃ c, ∃ d ∈ directions, ∀ i < k, f i = c * d⟦i⟧)
    (total : ∀ i < k, v⟦i⟧ = sum terms (· i)) : Spanned k t directions v := by
  suffices ∃ found : List (Int × List Int), found.length ≤ terms.length ∧ (∀ e ∈ found, e.2 ∈ directions) ∧
      ∀ i < k, sum terms (· i) = sum found fun e => e.1 * e.2⟦i⟧ by
    obtain ⟨found, _, listed, same⟩ := this
    exact ⟨found, by omega, listed, fun i hi => (total i hi).trans (same i hi)⟩
  clear few total
  induction terms with
  | nil => exact ⟨[], by simp⟩
  | cons f terms ih =>
    obtain ⟨first, rest⟩ := List.forall_mem_cons.1 each
    obtain ⟨found, _, listed, same⟩ := ih rest
    obtain zero | ⟨c, d, mem, multiple⟩ := first
    · exact ⟨found, by simp; omega, listed, fun i hi => by simp [zero i hi, same i hi]⟩
    · exact ⟨(c, d) ::
        found, by simpa, List.forall_mem_cons.2 ⟨mem, listed⟩, fun i hi => by simp [multiple i hi, same i hi]⟩

theorem exists_primitive (u : List Int) : ∃ c : Int, u = (primitive u).map (c * ·) := by
  have (c : Int) (w : List Int) : ∃ e : Int, u = (if u = w.map (c * ·) then w else u).map (e * ·) := by
    split
    · exact ⟨c, ‹_›⟩
    · exact ⟨1, by simp⟩
  exact this _ _

theorem entry_scaled (c : Int) (u : List Int) (i : Nat) : (u.map (c * ·))⟦i⟧ = c * u⟦i⟧ := by
  cases h : u[i]? <;> simp [entry, h]

theorem entry_of_zeros {i : Nat} (h : ∀ a ∈ v, a = 0) : v⟦i⟧ = 0 := by
  cases found : v[i]? with
  | none => simp [entry, found]
  | some a => simpa [entry, found] using h a (List.mem_of_getElem? found)

theorem sum_map {α β : Type} (f : α → β) (l : List α) (g : β → Int) : sum (l.map f) g = sum l fun a => g (f a) := by
  simp [sum, Function.comp_def]

theorem Spanned.lines {t : Nat} {directions : List (List Int)} (h : Spanned k t directions v) :
    Spanned k t (lines directions) v := by
  obtain ⟨terms, few, listed, total⟩ := h
  refine .of_terms (terms.map fun e i => e.1 * e.2⟦i⟧) (by simpa) (List.forall_mem_map.2 fun e mem => ?_)
    (by simpa only [sum_map])
  by_cases moves : e.2.any (· != 0)
  · obtain ⟨c, same⟩ := exists_primitive e.2
    exact .inr ⟨e.1 * c, primitive e.2, List.mem_eraseDups.2
      (List.mem_map_of_mem (List.mem_filter.2 ⟨listed e mem, moves⟩)),
      fun i _ => by rw [Int.mul_assoc, ← entry_scaled c, ← same]⟩
  · exact .inl fun i _ => by simp [entry_of_zeros (v := e.2) (by simpa using moves)]

theorem length_lines {directions : List (List Int)} (h : ∀ d ∈ directions, d.length = k) :
    ∀ d ∈ lines directions, d.length = k := by
  simp only [lines, List.mem_eraseDups, List.forall_mem_map, List.mem_filter]
  intro d mem
  obtain ⟨_, same⟩ := exists_primitive d
  rw [← h d mem.1, congrArg List.length same, List.length_map]

theorem not_spanned {t : Nat} {directions : List (List Int)} (check : escapes t directions v) (length : v.length = k)
    (lengths : ∀ d ∈ directions, d.length = k) : ¬ Spanned k t directions v := by
  have nonzero {v : List Int} (length : v.length = k) (h : v.any (· != 0)) : ¬ ∀ i < k, v⟦i⟧ = 0 :=
    fun zeros => by have := all_entries (p := (· = 0)) |>.2 (length ▸ zeros); grind
  induction t generalizing directions v with
  | zero => exact fun | ⟨[], _, _, total⟩ => nonzero length check total
  | succ t ih =>
    rw [escapes, Bool.and_eq_true] at check
    obtain ⟨moves, check⟩ := check
    induction directions with
    | nil =>
      rintro ⟨_ | _, _, listed, total⟩
      · exact nonzero length moves total
      · cases listed _ (.head _)
    | cons d rest later =>
      rintro ⟨terms, few, listed, total⟩
      obtain ⟨own, others⟩ := List.forall_mem_cons.1 lengths
      simp only [escapes.go, Bool.and_eq_true, Bool.or_eq_true] at check
      by_cases used : ∃ e ∈ terms, e.2 = d ∧ ¬ d.all (· == 0)
      · obtain ⟨e, mem, rfl, moves⟩ := used
        obtain ⟨before, after, rfl⟩ := List.append_of_mem mem
        have deeper := check.1.resolve_left moves
        have inside : e.2.findIdx (· != 0) < k := own ▸ List.findIdx_lt_length_of_exists (by simpa using moves)
        generalize e.2.findIdx _ = p at deeper inside
        have entries {u : List Int} (h : u.length = k) (i) (hi : i < k) :
            (eliminate e.2 p u)⟦i⟧ = e.2⟦p⟧ * u⟦i⟧ - u⟦p⟧ * e.2⟦i⟧ := by simp [eliminate, entry, h, own, hi]
        have linear (terms : List (Int × List Int)) (i) :
          sum terms (fun w => w.1 * (e.2⟦p⟧ * w.2⟦i⟧ - w.2⟦p⟧ * e.2⟦i⟧)) =
            e.2⟦p⟧ * sum terms (fun w => w.1 * w.2⟦i⟧) - sum terms (fun w => w.1 * w.2⟦p⟧) * e.2⟦i⟧ := by
          induction terms with
          | nil => simp
          | cons w terms ih => simp only [sum_cons, ih]; grind only
        have smaller : Spanned k t (rest.map (eliminate e.2 p)) (eliminate e.2 p v) := by
          refine .of_terms ((before ++ after).map fun w i => w.1 * (e.2⟦p⟧ * w.2⟦i⟧ - w.2⟦p⟧ * e.2⟦i⟧))
            (by simp at few ⊢; omega) (List.forall_mem_map.2 fun w mem => ?_) fun i hi => ?_
          · obtain same | mem := List.mem_cons.1 (listed w (by simp at mem ⊢; rcases mem with h | h <;> simp [h]))
            · exact .inl (by simp [same])
            · exact .inr ⟨w.1, _, List.mem_map_of_mem mem, fun i hi => by rw [entries (others _ mem) i hi]⟩
          · rw [entries length i hi, total i hi, total p inside, ← linear, sum_map]
            simp [sum]
        have mapped : ∀ u ∈ rest.map (eliminate e.2 p), u.length = k :=
          List.forall_mem_map.2 fun u mem => by simp [eliminate, own, others u mem]
        have axes : (eliminate e.2 p v).length = k := by simp [eliminate, own, length]
        rcases t with _ | _ | t
        · exact ih (directions := rest.map _) deeper axes mapped smaller
        · exact ih deeper axes mapped smaller
        · exact ih deeper axes (length_lines mapped) smaller.lines
      · refine later others check.2 (.of_terms (terms.map fun e i => e.1 * e.2⟦i⟧) (by simpa)
          (List.forall_mem_map.2 fun e mem => ?_) (by simpa only [sum_map]))
        obtain same | mem := List.mem_cons.1 (listed e mem)
        · have zeros : d.all (· == 0) := Classical.not_not.1 fun h => used ⟨e, mem, same, h⟩
          exact .inl fun i _ => by simp [same, entry_of_zeros (v := d) (by simpa using zeros)]
        · exact .inr ⟨e.1, e.2, mem, fun _ _ => rfl⟩

variable (X) in
/-- No `t` of the piece's directions span `v`. -/
def Escapes [Directed X] (t : Nat) (v : List Int) : Bool :=
  escapes t (lines (((Directed.directions X).flatMap (·.words v.length)).filter (·.length = v.length))) v

theorem Escapes.not_within [Directed X] {t : Nat} (check : Escapes X t (displacement x y)) (hx : x ∈ cells B)
    (hy : y ∈ cells B) :
    ¬ Within X B t x y := fun path => by
  obtain ⟨path, few, legal, total⟩ := path.exists_moves
  have length {x y} (hx : x ∈ cells B) (hy : y ∈ cells B) : (displacement x y).length = B.length := by
    simp [length_of_mem hx, length_of_mem hy]
  rw [Escapes, length hx hy] at check
  refine not_spanned check (length hx hy) (length_lines (by simp)) (.lines (.of_terms (path.map entry) (by simp; omega)
    (List.forall_mem_map.2 fun _ mem => .inr ?_) fun i hi => ?_))
  · obtain ⟨a, b, attacks, rfl⟩ := legal _ mem
    obtain ⟨c, _, u, same, s, listed, accepts⟩ := Directed.spec attacks.2.2.2 attacks.moves
    have axes : u.length = B.length := by simpa [same] using length attacks.1 attacks.2.1
    exact ⟨c, u, List.mem_filter.2 ⟨List.mem_flatMap.2 ⟨s, listed, axes ▸ State.mem_words accepts⟩, by simpa⟩,
      fun i _ => by rw [same, entry_scaled]⟩
  · rw [sum_map, ← total i hi, entry_displacement (length_of_mem hx ▸ hi) (length_of_mem hy ▸ hi)]

theorem distance_by_span [Directed X] (t : Nat) (check : x ∈ cells B ∧ y ∈ cells B ∧ Escapes X t (displacement x y)) :
    (t + 1 : Int) ≤ distance X B x y :=
  le_of_not_le fun h => Escapes.not_within check.2.2 check.1 check.2.1 (by simpa using distance_le.1 h)

theorem Extreme.by_span [Directed X] [SignSymmetric X] (e : Extreme X B q g) (t : Nat) (v : List Int)
    (check : Escapes X t v)
    (fits : v.map abs ∈ cells (g.map (· + 1))) : (t + 1 : Int) ≤ q := le_of_not_le fun h => by
  have := mem_cells.1 fits; have := e.limits.1
  obtain ⟨x, hx, y, hy, rfl, path⟩ := (e.each (v.map abs) (by grind) (by grind)).signed h
  exact Escapes.not_within check hx hy (by simpa using path)

/-- For the diameter, the displacement may start from the corner, so signs may matter. -/
theorem diameter_by_span [Directed X] (t : Nat) (v : List Int) (check : Escapes X t v) (fits : v ∈ cells B) :
    (t + 1 : Int) ≤ diameter X B := by
  have := mem_cells.1 fits
  have corner : vector B.length (fun _ => 0) ∈ cells B := mem_cells.2 (by grind)
  have same : displacement (vector B.length fun _ => 0) v = v := eq_of_entries (by grind) (by grind)
  exact le_trans (distance_by_span t ⟨corner, fits, same.symm ▸ check⟩)
    (le_trans (distance_le_eccentricity X B _ v fits) (eccentricity_le_diameter X B _ corner))

end Chess
