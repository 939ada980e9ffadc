import Chess.Moves

/-!
# Margins

A bound for a core gives one for a larger board: a few moves, each with steps of at most half the core's sides, lead
into a copy of the core. A step may have either sign, so there is always room for it.
-/
namespace Chess

open Extended

variable {X : Piece} {B C : Board} {x c : Cell} {t : Int}

/-- `bound cuts t` says that `t` moves suffice if the core `C` has grown by at most `cuts`. Each move allows more. -/
structure Margins (X : Piece) (C : Board) (bound : (Nat → Int) → Int → Prop) : Prop where
  weaken {cuts fewer : Nat → Int} {s t : Int} :
    bound cuts s → (∀ i < C.length, fewer i ≤ cuts i) → s ≤ t → bound fewer t
  move {cuts : Nat → Int} {t : Int} (v : List Int) : bound cuts t → X v → v.length = C.length →
    (∀ i < C.length, 0 ≤ cuts i ∧ 0 ≤ v⟦i⟧ ∧ 2 * v⟦i⟧ ≤ C⟦i⟧) → bound (fun i => cuts i + v⟦i⟧) (t + 1)

def DiameterBound (X : Piece) (C : Board) (cuts : Nat → Int) (t : Int) : Prop :=
  ∀ B : Board, B.length = C.length → (∀ i < C.length, C⟦i⟧ ≤ B⟦i⟧ ∧ B⟦i⟧ ≤ C⟦i⟧ + cuts i) → diameter X B ≤ t

/-- The core lies `x - c` from the corner of the board. -/
def EccentricityBound (X : Piece) (C : Board) (c : Cell) (cuts : Nat → Int) (t : Int) : Prop :=
  ∀ (B : Board) (x : Cell), B.length = C.length → x.length = C.length →
    (∀ i < C.length, (c⟦i⟧ ≤ x⟦i⟧ ∧ x⟦i⟧ ≤ c⟦i⟧ + cuts i) ∧ C⟦i⟧ - c⟦i⟧ ≤ B⟦i⟧ - x⟦i⟧ ∧ B⟦i⟧ - x⟦i⟧ ≤
      C⟦i⟧ - c⟦i⟧ + cuts i) →
    eccentricity X B x ≤ t

theorem DiameterBound.core (h : diameter X C ≤ t) : DiameterBound X C (fun _ => 0) t :=
  fun B length same => by rwa [eq_of_entries length (by grind)]

theorem EccentricityBound.core (hc : c ∈ cells C) (h : eccentricity X C c ≤ t) :
    EccentricityBound X C c (fun _ => 0) t :=
  fun B x length axes same => by
    rwa [eq_of_entries length (by grind), eq_of_entries (axes.trans (length_of_mem hc).symm) (by grind)]

theorem within_signed [SignSymmetric X] {v y : List Int} (legal : X v) (length : v.length = B.length) (hx : x ∈ cells B)
    (hy : y ∈ cells B) (same : ∀ i < B.length, y⟦i⟧ - x⟦i⟧ = v⟦i⟧ ∨ y⟦i⟧ - x⟦i⟧ = -v⟦i⟧) : Within X B 1 x y := by
  have := length_of_mem hx; have := length_of_mem hy
  exact .step hx hy fun _ => SignSymmetric.of_entries legal (by grind) (by grind)

/-- One cell steps toward the other if it does not pass it, and else toward the farther wall. -/
theorem Margins.diameter (X : Piece) [SignSymmetric X] (C : Board) : Margins X C (DiameterBound X C) where
  weaken h fewer le B length grown := le_trans (h B length (by grind)) le
  move {cuts t} v h legal axes small B length grown := by
    dsimp only at grown
    let M := vector C.length fun i => min B⟦i⟧ (C⟦i⟧ + cuts i)
    obtain ⟨_, inner⟩ := diameter_le.1 (h M length_vector (by grind))
    refine diameter_le.2 ⟨by omega, fun x hx y hy => ?_⟩
    obtain ⟨z, _, hz⟩ := exists_vector C.length (p := fun i a => (0 ≤ a ∧ a < B⟦i⟧) ∧
        (a - x⟦i⟧ = v⟦i⟧ ∨ a - x⟦i⟧ = -v⟦i⟧) ∧ y⟦i⟧ - a < M⟦i⟧ ∧ a - y⟦i⟧ < M⟦i⟧) fun i hi => by
      have := (mem_cells.1 hx).2 i (by omega); have := (mem_cells.1 hy).2 i (by omega)
      have := small i hi; have := grown i hi
      rw [entry_vector hi]
      by_cases x⟦i⟧ + v⟦i⟧ ≤ y⟦i⟧ ∨ x⟦i⟧ < v⟦i⟧ + y⟦i⟧ ∧ x⟦i⟧ < v⟦i⟧
      · exact ⟨x⟦i⟧ + v⟦i⟧, by omega⟩
      · exact ⟨x⟦i⟧ - v⟦i⟧, by omega⟩
    let offset i := min (min z⟦i⟧ y⟦i⟧) (B⟦i⟧ - M⟦i⟧)
    have fits (i) (hi : i < C.length) : (0 ≤ offset i ∧ offset i + M⟦i⟧ ≤ B⟦i⟧) ∧
        (0 ≤ z⟦i⟧ - offset i ∧ z⟦i⟧ - offset i < M⟦i⟧) ∧ 0 ≤ y⟦i⟧ - offset i ∧ y⟦i⟧ - offset i < M⟦i⟧ := by
      have := hz i hi; have := (mem_cells.1 hy).2 i (by omega); have : M⟦i⟧ = _ := entry_vector hi
      simp only [offset]; omega
    have size : M.length = C.length := length_vector
    have := length_of_mem hy
    clear_value M offset
    clear h grown small
    have path := inner (vector C.length fun i => z⟦i⟧ - offset i) (mem_cells.2 (by grind))
      (vector C.length fun i => y⟦i⟧ - offset i) (mem_cells.2 (by grind))
    exact ((within_signed legal (by omega) hx (mem_cells.2 (by grind)) fun i hi => (hz i (by omega)).2.1).trans
      (path.shift offset (by omega) (by grind))).mono (by omega)

/-- A target steps inward while it is outside the core, and else toward the core's farther wall. -/
theorem Margins.eccentricity (X : Piece) [SignSymmetric X] (C : Board) (c : Cell) :
    Margins X C (EccentricityBound X C c) where
  weaken h fewer le B x length axes grown := le_trans (h B x length axes (by grind)) le
  move {cuts t} v h legal axes small B x length coordinates grown := by
    dsimp only at grown
    let w := vector C.length fun i => min x⟦i⟧ (c⟦i⟧ + cuts i)
    let M := vector C.length fun i => w⟦i⟧ + min (B⟦i⟧ - x⟦i⟧) (C⟦i⟧ - c⟦i⟧ + cuts i)
    have fits (i) (hi : i < C.length) := And.intro (small i hi) (And.intro (grown i hi)
      (And.intro (show w⟦i⟧ = _ from entry_vector hi) (show M⟦i⟧ = _ from entry_vector hi)))
    have size : M.length = C.length := length_vector
    obtain ⟨_, inner⟩ := eccentricity_le.1 (h M w size length_vector fun i hi => by have := fits i hi; omega)
    refine eccentricity_le.2 ⟨by omega, fun y hy => ?_⟩
    obtain ⟨z, _, hz⟩ := exists_vector C.length (p := fun i a => (0 ≤ a ∧ a < M⟦i⟧) ∧
        (y⟦i⟧ - (a + (x⟦i⟧ - w⟦i⟧)) = v⟦i⟧ ∨ y⟦i⟧ - (a + (x⟦i⟧ - w⟦i⟧)) = -v⟦i⟧)) fun i hi => by
      have := (mem_cells.1 hy).2 i (by omega); have := fits i hi
      by_cases y⟦i⟧ - (x⟦i⟧ - w⟦i⟧) < v⟦i⟧
      · exact ⟨y⟦i⟧ - (x⟦i⟧ - w⟦i⟧) + v⟦i⟧, by omega⟩
      · exact ⟨y⟦i⟧ - (x⟦i⟧ - w⟦i⟧) - v⟦i⟧, by omega⟩
    let landing := vector C.length fun i => z⟦i⟧ + (x⟦i⟧ - w⟦i⟧)
    have path : Within X B t x landing := (inner z (mem_cells.2 ⟨by omega, fun i hi => (hz i (by omega)).1⟩)).shift
      (fun i => x⟦i⟧ - w⟦i⟧) (by simp [landing]; omega) fun i hi => by
        have := fits i (by omega); rw [show landing⟦i⟧ = _ from entry_vector (by omega)]; omega
    refine path.trans
      (within_signed legal (by omega) (mem_cells.2 ⟨by simp [landing, length], fun i hi => ?_⟩) hy fun i hi => ?_)
    all_goals
      have := fits i (by omega); have := hz i (by omega)
      rw [show landing⟦i⟧ = _ from entry_vector (by omega)]
      omega

namespace Margins

variable {bound : (Nat → Int) → Int → Prop} (h : Margins X C bound) {cuts : Nat → Int}
include h

theorem repeated (v : List Int) (times : Nat) (start : bound cuts t) (legal : X v) (axes : v.length = C.length)
    (small : ∀ i < C.length, 0 ≤ cuts i ∧ 0 ≤ v⟦i⟧ ∧ 2 * v⟦i⟧ ≤ C⟦i⟧) :
        bound (fun i => cuts i + times * v⟦i⟧) (t + times) := by
  induction times with
  | zero => simpa
  | succ times ih =>
    refine h.weaken (h.move v ih legal axes fun i hi => ?_) (by grind) (by omega)
    have := Int.mul_nonneg (Int.natCast_nonneg times) (small i hi).2.1
    have := small i hi
    omega

end Margins

/-- How far some moves, each with how often it is made, go along an axis. -/
def crossed (path : List (Nat × List Int)) (i : Nat) : Int := sum path fun move => move.1 * move.2⟦i⟧

variable (X C) in
abbrev Crossing [Regular X] (path : List (Nat × List Int)) : Prop := ∀ move ∈ path,
  (longest move.2 ≠ 0 ∧ ∃ s ∈ Regular.starts X (longest move.2), s.Accepts move.2) ∧ move.2 ∈ cells (C.map (· / 2 + 1))

theorem Margins.path [Regular X] {bound : (Nat → Int) → Int → Prop} (h : Margins X C bound)
    (start : bound (fun _ => 0) t)
    {path : List (Nat × List Int)} (check : Crossing X C path) : bound (crossed path) (t + sum path (·.1)) := by
  suffices bound (crossed path) (t + sum path (·.1)) ∧ ∀ i < C.length, 0 ≤ crossed path i from this.1
  induction path with
  | nil => exact ⟨h.weaken start (fun _ _ => Int.le_refl 0) (by simp [sum]), fun _ _ => Int.le_refl 0⟩
  | cons move path ih =>
    obtain ⟨⟨⟨moves, _, mem, accepts⟩, small⟩, rest⟩ := List.forall_mem_cons.1 check
    obtain ⟨before, nonneg⟩ := ih rest
    obtain ⟨axes, small⟩ := mem_cells.1 small
    clear check rest ih
    refine ⟨h.weaken
      (h.repeated move.2 move.1 before (Regular.sound mem accepts moves) (by simpa using axes) (by grind))
      (by simp [crossed, sum, Int.add_comm]) (by simp [sum]; omega), fun i hi => ?_⟩
    exact Int.add_nonneg (Int.mul_nonneg (Int.natCast_nonneg _) (small i (by simpa)).1) (nonneg i hi)

section
variable [Regular X] [SignSymmetric X] {s : Int} (path : List (Nat × List Int))

theorem diameter_by_margins (core : diameter X C ≤ s) (check : Crossing X C path ∧ s + sum path (·.1) ≤ t ∧
    B.length = C.length ∧ ∀ i < C.length, C⟦i⟧ ≤ B⟦i⟧ ∧ B⟦i⟧ ≤ C⟦i⟧ + crossed path i) : diameter X B ≤ t :=
  le_trans ((Margins.diameter X C).path (.core core) check.1 B check.2.2.1 check.2.2.2) check.2.1

theorem eccentricity_by_margins (core : eccentricity X C c ≤ s) (check : Crossing X C path ∧ s + sum path (·.1) ≤ t ∧
    c ∈ cells C ∧ B.length = C.length ∧ x.length = C.length ∧ ∀ i < C.length,
      (c⟦i⟧ ≤ x⟦i⟧ ∧ x⟦i⟧ ≤ c⟦i⟧ + crossed path i) ∧
      C⟦i⟧ - c⟦i⟧ ≤ B⟦i⟧ - x⟦i⟧ ∧ B⟦i⟧ - x⟦i⟧ ≤ C⟦i⟧ - c⟦i⟧ + crossed path i) : eccentricity X B x ≤ t :=
  have ⟨crossing, short, hc, length, axes, grown⟩ := check
  le_trans ((Margins.eccentricity X C c).path (.core hc core) crossing B x length axes grown) short

omit [Regular X] [SignSymmetric X] in
theorem EccentricityBound.radius {cuts : Nat → Int} (h : EccentricityBound X C c cuts t) (hc : c ∈ cells C)
    (length : B.length = C.length) (grown : ∀ i < C.length, C⟦i⟧ ≤ B⟦i⟧ ∧ B⟦i⟧ ≤ C⟦i⟧ + 2 * cuts i) : radius X B ≤ t :=
  radius_le.2 ⟨vector C.length fun i => c⟦i⟧ +
    (B⟦i⟧ - C⟦i⟧) / 2, by grind [mem_cells], h B _ length length_vector (by grind)⟩

theorem radius_by_margins (core : radius X C ≤ s) (check : Crossing X C path ∧ s + sum path (·.1) ≤ t ∧
    B.length = C.length ∧ ∀ i < C.length, C⟦i⟧ ≤ B⟦i⟧ ∧ B⟦i⟧ ≤ C⟦i⟧ + 2 * crossed path i) : radius X B ≤ t :=
  have ⟨c, hc, core⟩ := radius_le.1 core
  le_trans (((Margins.eccentricity X C c).path (.core hc core) check.1).radius hc check.2.2.1 check.2.2.2) check.2.1

end

/-! ## Cubes of every dimension -/

theorem steps_pair {a b : Int} {i j : Nat} (differ : i ≠ j) (k : Nat) :
    (steps (vector k fun l => if l = i then a else if l = j then b else 0)).Perm
      (steps [if i < k then a else 0, if j < k then b else 0]) := by
  induction k with
  | zero => simp [vector, steps_cons]
  | succ k ih =>
    rw [vector, List.range_succ, List.map_append, steps_append]
    refine (ih.append_right _).trans ?_
    rw [← steps_append]
    have early (l : Nat) (h : k ≠ l) : l < k + 1 ↔ l < k := by omega
    by_cases first : k = i
    · subst first
      simpa [early j differ, steps_cons (a := 0)] using steps_perm (.swap a (if j < k then b else 0) [])
    by_cases second : k = j
    · subst second
      simp [early i first, first, steps_cons]
    · simp [early i first, early j second, first, second, steps_cons]

/--
With the axes in a cycle, each takes the short step while the next takes the long one. That crosses `a + b` on all.
-/
theorem Margins.cycle {bound : (Nat → Int) → Int → Prop} {a b m : Int} {k : Nat}
    (h : Margins X (List.replicate k m) bound)
    (start : bound (fun _ => 0) t) (includes : Always (leaper [a, b]) k X) (small : 1 ≤ a ∧ a ≤ b ∧ 2 * b ≤ m ∧ 2 ≤ k)
      (q : Nat) :
    bound (fun _ => q * a + q * b) (t + k * q) := by
  have side (i) (hi : i < k) : (List.replicate k m)⟦i⟧ = m := by simp [entry, hi]
  have := Int.mul_nonneg (Int.natCast_nonneg q) (show 0 ≤ a by omega)
  have := Int.mul_nonneg (Int.natCast_nonneg q) (show 0 ≤ b by omega)
  have (j : Nat) (hj : j ≤ k) :
      bound (fun i => (if i < j then q * a else 0) + if 0 < i ∧ i ≤ j ∨ j = k then q * b else 0) (t + j * q) := by
    induction j with
    | zero => exact h.weaken start (by grind) (by simp)
    | succ j ih =>
      obtain ⟨next, _, differ, _⟩ : ∃ next < k, j ≠ next ∧ (next = j + 1 ∨ next = 0 ∧ j + 1 = k) :=
        ⟨if j + 1 = k then 0 else j + 1, by grind⟩
      have leap := steps_pair (a := a) (b := b) differ k
      rw [if_pos (by omega), if_pos ‹_›] at leap
      have legal := includes _ length_vector (by rw [longest_of_perm leap]; simp only [longest_cons]; omega) leap
      exact h.weaken (h.repeated _ q (ih (by omega)) legal (by simp) (by grind (splits := 20)))
        (by grind (splits := 30)) (by grind)
  exact h.weaken (this k (Nat.le_refl k)) (by grind) (Int.le_refl _)

/-- From `first` on, `f` grows by at most `increase` over each `period`. -/
def Grows (f : Int → Extended) (first period increase : Int) : Prop :=
  ∀ m, first ≤ m → ∀ q : Nat, f (m + period * q) ≤ f m + (increase * q : Int)

theorem diameter_grows (X : Piece) [SignSymmetric X] (a b first k : Int) (includes : Always (leaper [a, b]) k.toNat X)
    (small : 1 ≤ a ∧ a ≤ b ∧ 2 * b ≤ first ∧ 2 ≤ k) : Grows (fun n => diameter X (cube n k)) first (a + b) k :=
  fun m _ q => le_add_of_bounds fun t core => by
    have := Int.mul_nonneg (show 0 ≤ a + b by omega) (Int.natCast_nonneg q)
    have := (Margins.diameter X (cube m k)).cycle (.core core) includes (by omega) q (cube (m + (a + b) * q) k)
      (by simp) (by grind)
    rwa [Int.toNat_of_nonneg (by omega)] at this

theorem radius_grows (X : Piece) [SignSymmetric X] (a b first k : Int) (includes : Always (leaper [a, b]) k.toNat X)
    (small : 1 ≤ a ∧ a ≤ b ∧ 2 * b ≤ first ∧ 2 ≤ k) : Grows (fun n => radius X (cube n k)) first (2 * (a + b)) k :=
  fun m _ q => le_add_of_bounds fun t core => by
    obtain ⟨c, hc, core⟩ := radius_le.1 core
    have := Int.mul_nonneg (show 0 ≤ a + b by omega) (Int.natCast_nonneg q)
    have := ((Margins.eccentricity X (cube m k) c).cycle (.core hc core) includes (by omega) q).radius
      (B := cube (m + 2 * (a + b) * q) k) hc (by simp) (by grind)
    rwa [Int.toNat_of_nonneg (by omega)] at this

namespace Grows

variable {f : Int → Extended} {first period increase : Int} (h : Grows f first period increase)
include h

theorem step (n m q : Int) (check : first ≤ m ∧ 0 ≤ q ∧ n = m + period * q) : f n ≤ f m + (increase * q : Int) := by
  simpa only [Int.toNat_of_nonneg check.2.1, ← check.2.2] using h m check.1 q.toNat

theorem bound {s t : Int} (n m q : Int) (base : f m ≤ s)
    (check : (first ≤ m ∧ 0 ≤ q ∧ n = m + period * q) ∧ s + increase * q ≤ t) :
    f n ≤ t := by
  have grown := h.step n m q check.1
  cases _ : f m <;> simp_all only [finite_add, not_infinite_le, finite_le_finite]
  exact le_trans grown (finite_le_finite.2 (by omega))

/-- This quotient grows as `f` may, so it is a bound if it is one all over the first period. -/
theorem quotient (n p offset : Int) (check : first ≤ n ∧ 0 < p ∧ p = period)
    (window : ∀ m ∈ range first (first + p - 1), f m ≤ ((increase * (m - 1) + offset) / p : Int)) :
    f n ≤ ((increase * (n - 1) + offset) / p : Int) := by
  obtain ⟨late, positive, rfl⟩ := check
  have := Int.emod_nonneg (n - first) (Int.ne_of_gt positive)
  have := Int.emod_lt_of_pos (n - first) positive
  have := Int.emod_add_mul_ediv (n - first) p
  have nonneg := Int.ediv_nonneg (show 0 ≤ n - first by omega) (Int.le_of_lt positive)
  generalize (n - first) % p = r, (n - first) / p = q at *
  refine h.bound n (first + r) q (window _ (by simp; omega)) ⟨by omega, ?_⟩
  rw [show increase * (n - 1) + offset = increase * (first + r - 1) + offset + p * (increase * q) by grind,
    Int.add_mul_ediv_left _ _ (Int.ne_of_gt positive)]
  exact Int.le_refl _

end Grows
end Chess
