import Chess.Blocks
import Chess.Moves

/-!
# Bounds from the gaps between two cells

The gap on an axis is the absolute difference of the coordinates. An eccentricity, the radius and the diameter each have
a list of widest gaps. So each bound here is proved once, and serves them and the distance.
-/
namespace Chess

open Extended

variable {X Y : Piece} {B : Board} {x y g h v s : List Int} {q : Extended} {a b c n k t : Int} {d : Nat}

/-- `q` is at least the distance of some two cells with the gaps `g`. -/
def Attains (X : Piece) (B : Board) (q : Extended) (g : List Int) : Prop :=
  ∀ t : Int, q ≤ t → ∃ x ∈ cells B, ∃ y ∈ cells B, (displacement x y).map abs = g ∧ Within X B t x y

/-- `q` is at most the greatest distance of two cells whose gaps are at most `g`. -/
def Limits (X : Piece) (B : Board) (q : Extended) (g : List Int) : Prop :=
  g.length = B.length ∧ (∀ a ∈ g, 0 ≤ a) ∧ ∀ t : Int, 0 ≤ t →
    (∀ x ∈ cells B, ∀ y ∈ cells B, (∀ i < B.length, abs (y⟦i⟧ - x⟦i⟧) ≤ g⟦i⟧) → Within X B t x y) → q ≤ t

/-- `q` is the greatest of some distances, among which all gaps up to `g` occur. -/
structure Extreme (X : Piece) (B : Board) (q : Extended) (g : List Int) : Prop where
  limits : Limits X B q g
  each (h : List Int) : h.length = B.length → (∀ i < B.length, 0 ≤ h⟦i⟧ ∧ h⟦i⟧ ≤ g⟦i⟧) → Attains X B q h

theorem Extreme.attains (e : Extreme X B q g) : Attains X B q g :=
  e.each g e.limits.1 fun i hi => ⟨all_entries.1 e.limits.2.1 i (e.limits.1 ▸ hi), Int.le_refl _⟩

/-- How far a cell is from the farther wall on each axis. -/
def room (B : Board) (x : Cell) : List Int := List.zipWith (fun n a => max a (n - 1 - a)) B x

theorem entry_room {i : Nat} (hx : x ∈ cells B) (hi : i < B.length) : (room B x)⟦i⟧ = max x⟦i⟧ (B⟦i⟧ - 1 - x⟦i⟧) := by
  simp [entry, room, hi, length_of_mem hx]

variable (X)

theorem Attains.distance (hx : x ∈ cells B) (hy : y ∈ cells B) :
    Attains X B (distance X B x y) ((displacement x y).map abs) :=
  fun _ h => ⟨x, hx, y, hy, rfl, distance_le.1 h⟩

theorem Limits.distance (hx : x ∈ cells B) (hy : y ∈ cells B) :
    Limits X B (distance X B x y) ((displacement x y).map abs) := by
  have := length_of_mem hx; have := length_of_mem hy
  exact ⟨by grind, by grind [abs], fun t _ h => distance_le.2 (h x hx y hy (by grind))⟩

theorem Extreme.eccentricity (hx : x ∈ cells B) : Extreme X B (eccentricity X B x) (room B x) := by
  have entries := fun i => entry_room (i := i) hx
  have length : (room B x).length = B.length := by simp [room, length_of_mem hx]
  have := mem_cells.1 hx
  refine ⟨⟨length, all_entries.2 (by grind), fun t nonneg h => ?_⟩, fun h _ below t bound => ?_⟩
  · exact eccentricity_le.2 ⟨nonneg, fun y hy => h x hx y hy (by grind [mem_cells, abs])⟩
  · let y := vector B.length fun i => if h⟦i⟧ ≤ x⟦i⟧ then x⟦i⟧ - h⟦i⟧ else x⟦i⟧ + h⟦i⟧
    have hy : y ∈ cells B := by grind [mem_cells]
    exact ⟨x, hx, y, hy, eq_of_entries (by grind) (by grind [abs]), (eccentricity_le.1 bound).2 y hy⟩

theorem Extreme.radius (proper : Proper B) : Extreme X B (radius X B) (B.map (· / 2)) := by
  have := all_entries.1 proper
  refine ⟨⟨by simp, by grind, fun t nonneg h => ?_⟩, fun h length below t bound => ?_⟩
  · have centre : B.map (· / 2) ∈ cells B := by grind [mem_cells]
    exact radius_le.2 ⟨_, centre, eccentricity_le.2 ⟨nonneg, fun y hy => h _ centre y hy (by grind [mem_cells, abs])⟩⟩
  · obtain ⟨x, hx, bound⟩ := radius_le.1 bound
    exact (eccentricity X hx).each h length (fun i hi => by have := entry_room hx hi; grind) t bound

theorem Extreme.diameter (proper : Proper B) : Extreme X B (diameter X B) (B.map (· - 1)) := by
  have := all_entries.1 proper
  refine ⟨⟨by simp, by grind, fun t nonneg h => ?_⟩, fun h length below t bound => ?_⟩
  · exact diameter_le.2 ⟨nonneg, fun x hx y hy => h x hx y hy (by grind [mem_cells, abs])⟩
  · have corner : vector B.length (fun _ => 0) ∈ cells B := by grind [mem_cells]
    exact (eccentricity X corner).each h length (fun i hi => by have := entry_room corner hi; grind) t
      (le_trans (eccentricity_le_diameter X B _ corner) bound)

variable {X}

/-! On a cube of any dimension, the gaps are those of one axis, repeated. -/

theorem cube_gaps : (displacement (diag a k) (diag b k)).map abs = cube (abs (b - a)) k :=
  by simp [displacement, cube, diag]

theorem Extreme.cube_diameter (h : 1 ≤ n) : Extreme X (cube n k) (Chess.diameter X (cube n k)) (cube (n - 1) k) := by
  simpa only [cube, List.map_replicate] using diameter X (.cube h)

theorem Extreme.cube_radius (h : 1 ≤ n) : Extreme X (cube n k) (Chess.radius X (cube n k)) (cube (n / 2) k) := by
  simpa only [cube, List.map_replicate] using radius X (.cube h)

theorem Extreme.cube_eccentricity (h : 0 ≤ a ∧ a < n) :
    Extreme X (cube n k) (Chess.eccentricity X (cube n k) (diag a k)) (cube (max a (n - 1 - a)) k) := by
  simpa [room, cube, diag] using eccentricity X (diag_mem (k := k) h)

theorem Attains.cube_distance (h : (0 ≤ a ∧ a < n) ∧ 0 ≤ b ∧ b < n) :
    Attains X (cube n k) (Chess.distance X (cube n k) (diag a k) (diag b k)) (cube (abs (b - a)) k) :=
  cube_gaps ▸ distance X (diag_mem h.1) (diag_mem h.2)

theorem Limits.cube_distance (h : (0 ≤ a ∧ a < n) ∧ 0 ≤ b ∧ b < n) :
    Limits X (cube n k) (Chess.distance X (cube n k) (diag a k) (diag b k)) (cube (abs (b - a)) k) :=
  cube_gaps ▸ distance X (diag_mem h.1) (diag_mem h.2)

theorem mem_cube_iff : b ∈ cube a k ↔ 1 ≤ k ∧ b = a := by simp [cube]; omega

theorem entry_zero_cube : (cube a k)⟦0⟧ = if 1 ≤ k then a else 0 := by
  split
  · exact entry_cube (by omega)
  · rw [cube, show k.toNat = 0 by omega]; rfl

/-! ## Measures -/

/-- What a displacement measures: the sum of its gaps, how many are not 0, or how many are odd. -/
inductive Measure | total | moving | odd

def Measure.of : Measure → Int → Int
  | total, a => abs a
  | moving, a => min (abs a) 1
  | odd, a => a % 2

variable {m : Measure}

theorem measure_cube (nonneg : 0 ≤ k) (each : m.of a = b) : sum (cube a k) m.of = k * b := by
  rw [← Int.toNat_of_nonneg nonneg, cube, Int.toNat_natCast]
  induction k.toNat <;> grind [sum_cons, sum_nil]

theorem measure_cube_total (h : 0 ≤ k ∧ 0 ≤ a ∧ a = b) : sum (cube a k) Measure.total.of = k * b :=
  measure_cube h.1 (by simp only [Measure.of, abs]; omega)

theorem measure_cube_moving (h : 0 ≤ k) : sum (cube a k) Measure.moving.of = if a = 0 then 0 else k := by
  rw [measure_cube (b := if a = 0 then 0 else 1) h (by simp only [Measure.of, abs]; split <;> omega)]
  split <;> simp

theorem measure_cube_odd (h : 0 ≤ k) : sum (cube a k) Measure.odd.of = if a % 2 = 0 then 0 else k := by
  rw [measure_cube (b := if a % 2 = 0 then 0 else 1) h (by simp only [Measure.of]; split <;> omega)]
  split <;> simp

/-- What linear arithmetic has to know of a total gap. -/
theorem product_bounds (k a : Int) (h : 1 ≤ k ∧ 0 ≤ a) : (a = 0 → k * a = 0) ∧ (1 ≤ a → k + a - 1 ≤ k * a) := by
  have := @Int.mul_nonneg (k - 1) (a - 1)
  grind

/-- Arithmetic on lists that are written out. -/
macro "entrywise" : tactic => `(tactic| (
  try simp only [Proper, sum_cons, sum_nil, Measure.of.eq_1, Measure.of.eq_2, Measure.of.eq_3, cons_mem_cells,
    mem_cells_nil,
    List.map_cons, List.map_nil, List.mem_cons, List.not_mem_nil, forall_eq_or_imp, false_implies, implies_true,
      mem_cube_iff,
    entry_zero, entry_zero_cube, length_cube, List.length_cons, List.length_nil, and_imp, forall_eq_apply_imp_iff]
  all_goals arithmetic))

theorem measure_abs (v : List Int) : sum (v.map abs) m.of = sum v m.of := by
  induction v with
  | nil => rfl
  | cons a v ih => cases m <;> simp only [List.map_cons, sum_cons, ih, Measure.of, abs] <;> omega

theorem measure_steps (v : List Int) : sum v m.of = ((steps v).map fun (a : Nat) => (m.of a).toNat).sum := by
  induction v with
  | nil => rfl
  | cons a v ih => rw [sum_cons, ih, steps_cons]; split <;> cases m <;> simp [Measure.of, abs] <;> omega

theorem measure_moving (v : List Int) : sum v Measure.moving.of = moving v := by
  induction v with
  | nil => rfl
  | cons a v ih => simp only [sum_cons, ih, moving_cons, Measure.of, abs]; split <;> omega

theorem measure_le_moving (h : m ≠ .total) : m.of a ≤ Measure.moving.of a := by
  cases m <;> simp_all [Measure.of, abs] <;> omega

theorem sum_le_sum {f f' : Int → Int} (length : v.length = g.length) (each : ∀ i < g.length, f v⟦i⟧ ≤ f' g⟦i⟧) :
    sum v f ≤ sum g f' := by
  induction v generalizing g with
  | nil => cases g <;> simp_all
  | cons a v ih =>
    obtain _ | ⟨b, g⟩ := g
    · simp at length
    · exact Int.add_le_add (each 0 (by simp)) (ih (by simpa using length) fun i hi => each (i + 1) (by simpa))

theorem Always.leaper_measure {p : Int → Prop} (h : p (sum s m.of)) : Always (leaper s) d fun v => p (sum v m.of) :=
  fun v _ _ leap => by rwa [measure_steps, ← (leap.map _).sum_nat, ← measure_steps] at h

theorem Always.slider_measure (h : m ≠ .total ∧ b ≤ c) : Always (slider a b) d fun v => sum v m.of ≤ c :=
  fun v _ _ move => Int.le_trans (sum_le_sum (f' := Measure.moving.of) rfl fun _ _ => measure_le_moving h.1)
    (measure_moving v ▸ Int.le_trans move.2.2 h.2)

theorem Always.axes_measure (h : m ≠ .total ∧ d ≤ c) : Always X d fun v => sum v m.of ≤ c := fun v length _ _ => by
  have : moving v ≤ v.length := by simpa [moving, steps] using List.length_filter_le _ (v.map Int.natAbs)
  exact Int.le_trans (sum_le_sum (f' := Measure.moving.of) rfl fun _ _ => measure_le_moving h.1)
    (by rw [measure_moving]; omega)

/-! ## Counting and parity -/

theorem measure_triangle {z : Cell} (hx : x ∈ cells B) (hy : y ∈ cells B) (hz : z ∈ cells B) :
    sum (displacement x z) m.of ≤ sum (displacement x y) m.of + sum (displacement y z) m.of ∧
    (m = .total → (sum (displacement x z) m.of + sum (displacement x y) m.of + sum (displacement y z) m.of) % 2 =
        0) := by
  induction B generalizing x y z with
  | nil => simp_all
  | cons n B ih =>
    obtain ⟨a, x, rfl, _, restX⟩ := mem_cells_cons.1 hx
    obtain ⟨b, y, rfl, _, restY⟩ := mem_cells_cons.1 hy
    obtain ⟨c, z, rfl, _, restZ⟩ := mem_cells_cons.1 hz
    have := ih restX restY restZ
    cases m <;> simp only [displacement_cons, sum_cons, reduceCtorEq, false_implies, true_implies, and_true] at * <;>
      simp only [Measure.of.eq_1, Measure.of.eq_2, Measure.of.eq_3, abs] <;> omega

theorem measure_still (x : Cell) : sum (displacement x x) m.of = 0 := by simp [measure_steps, steps_still]

theorem Within.measure_le (h : Within X B t x y) (hx : x ∈ cells B) (nonneg : 0 ≤ c)
    (rate : Always X B.length (sum · m.of ≤ c)) : sum (displacement x y) m.of ≤ c * t := by
  induction h with
  | stay h => exact measure_still _ ▸ Int.mul_nonneg nonneg h
  | move _ attacks ih =>
    have := (measure_triangle (m := m) hx attacks.1 attacks.2.1).1
    have := rate.of_attacks attacks
    grind

theorem ceilDiv_le (positive : 0 < c) : ceilDiv a c ≤ t ↔ a ≤ c * t := by
  rw [ceilDiv, Int.neg_le_iff, Int.le_ediv_iff_mul_le positive]
  grind

/-- If a move measures at most `c`, gaps that measure `G` take `G / c` moves. -/
theorem Attains.counting (e : Attains X B q g) (m : Measure) (c : Int) (positive : 0 < c)
    (rate : Always X B.length (sum · m.of ≤ c)) (measures : sum g m.of = a) : ceilDiv a c ≤ q :=
  le_of_bounds fun t bound => by
  obtain ⟨x, hx, y, _, rfl, path⟩ := e t bound
  rw [measure_abs] at measures
  exact (ceilDiv_le positive).2 (measures ▸ path.measure_le hx (by omega) rate)

/-- Each gap that is not 0 can be made odd. -/
theorem Extreme.counting_odd (e : Extreme X B q g) (c : Int) (positive : 0 < c)
    (rate : Always X B.length (sum · Measure.odd.of ≤ c)) (measures : sum g Measure.moving.of = a) :
        ceilDiv a c ≤ q := by
  obtain ⟨length, nonneg, _⟩ := e.limits
  refine (e.each (g.map (min · 1)) (by simpa) (by have := all_entries.1 nonneg; grind)).counting .odd c positive rate ?_
  rw [← measures, sum, sum, List.map_map, List.map_congr_left]
  grind [Measure.of, abs]

theorem Attains.counting_widest [Regular X] (e : Attains X B q g) (c : Nat) (check : 0 < c ∧ Regular.reach X = some c)
    (mem : a ∈ g) : ceilDiv a c ≤ q := le_of_bounds fun t bound => by
  obtain ⟨x, hx, y, hy, rfl, path⟩ := e t bound
  have : ∀ i < B.length, abs (y⟦i⟧ - x⟦i⟧) ≤ c * t := fun i hi => by
    clear bound mem hy e
    induction path with
    | stay h => simpa [abs] using Int.mul_nonneg (Int.natCast_nonneg c) h
    | move _ attacks ih =>
      have := length_of_mem attacks.1; have := length_of_mem attacks.2.1
      have := all_entries.1 (longest_le.1 (Regular.le_reach check.2 attacks.2.2.2)) i
      grind [abs]
  have := length_of_mem hx; have := length_of_mem hy
  exact (ceilDiv_le (by omega)).2 (all_entries (p := (· ≤ c * t)).2 (by grind) a mem)

/-- If each move has an odd total, a path with no pause has the parity of its gaps. -/
theorem Within.parity (h : Within X B t x y) (hx : x ∈ cells B)
    (odd : Always X B.length (sum · Measure.total.of % 2 = 1)) :
    ∃ s ≤ t, Within X B s x y ∧ sum (displacement x y) Measure.total.of % 2 = s % 2 := by
  induction h with
  | stay h => exact ⟨0, h, stay (Int.le_refl 0), by rw [measure_still]⟩
  | move _ attacks ih =>
    obtain ⟨s, _, path, _⟩ := ih hx
    have := (measure_triangle (m := .total) hx attacks.1 attacks.2.1).2 rfl
    have := odd.of_attacks attacks
    exact ⟨s + 1, by omega, path.move attacks, by omega⟩

/-- The bound from counting rises to the parity of the gaps. -/
theorem Attains.parity (e : Attains X B q g) (c : Int) (positive : 0 < c)
    (rate : Always X B.length (sum · Measure.total.of ≤ c)) (odd : Always X B.length (sum · Measure.total.of % 2 = 1))
    (measures : sum g Measure.total.of = a) : (ceilDiv a c + (ceilDiv a c + a) % 2 : Int) ≤ q :=
  le_of_bounds fun t bound => by
  obtain ⟨x, hx, y, _, rfl, path⟩ := e t bound
  obtain ⟨s, _, path, _⟩ := path.parity hx odd
  have := (ceilDiv_le positive).2 (path.measure_le hx (by omega) rate)
  rw [measure_abs] at measures
  subst measures
  exact finite_le_finite.2 (by omega)

theorem exists_narrower (nonneg : ∀ a ∈ g, 0 ≤ a) (positive : 0 < sum g Measure.total.of) : ∃ h :
    List Int, h.length = g.length ∧
    (∀ i < g.length, 0 ≤ h⟦i⟧ ∧ h⟦i⟧ ≤ g⟦i⟧) ∧ sum h Measure.total.of = sum g Measure.total.of - 1 := by
  induction g with
  | nil => simp at positive
  | cons a g ih =>
    obtain ⟨_, rest⟩ := List.forall_mem_cons.1 nonneg
    by_cases zero : a = 0
    · obtain ⟨h, _, _, _⟩ := ih rest (by simpa [zero, Measure.of, abs] using positive)
      exact ⟨a :: h, by simpa, by simp_all [Nat.forall_lt_succ_left], by simp; omega⟩
    · refine ⟨(a - 1) :: g, rfl, ?_, by simp only [sum_cons, Measure.of.eq_1, abs]; omega⟩
      simp [Nat.forall_lt_succ_left]
      exact ⟨by omega, all_entries.1 rest⟩

/-- There are targets at the total gaps `G` and `G - 1`, and they do not take equally many moves. -/
theorem Extreme.parity (e : Extreme X B q g) (c : Int) (positive : 0 < c)
    (rate : Always X B.length (sum · Measure.total.of ≤ c)) (odd : Always X B.length (sum · Measure.total.of % 2 = 1))
    (measures : sum g Measure.total.of = a) (apart : 1 ≤ a) : (ceilDiv (a - 1) c + 1 : Int) ≤ q :=
  le_of_bounds fun t bound => by
  have one {h} (attains : Attains X B q h) (wide : a - 1 ≤ sum h Measure.total.of) :
      ∃ s ≤ t, ceilDiv (a - 1) c ≤ s ∧ sum h Measure.total.of % 2 = s % 2 := by
    obtain ⟨x, hx, y, _, rfl, path⟩ := attains t bound
    obtain ⟨s, le, path, parity⟩ := path.parity hx odd
    rw [measure_abs] at *
    exact ⟨s, le, (ceilDiv_le positive).2 (Int.le_trans wide (path.measure_le hx (by omega) rate)), parity⟩
  obtain ⟨h, length, below, less⟩ := exists_narrower e.limits.2.1 (by omega)
  obtain ⟨_, _⟩ := one e.attains (by omega)
  obtain ⟨_, _⟩ := one (e.each h (length.trans e.limits.1) (e.limits.1 ▸ below)) (by omega)
  exact finite_le_finite.2 (by omega)

/-- Cells with a gap are distinct. -/
theorem Attains.apart (e : Attains X B q g) (measures : sum g Measure.moving.of = a) : (min a 1 : Int) ≤ q :=
  le_of_bounds fun t bound => by
    obtain ⟨x, _, y, _, rfl, path⟩ := e t bound
    rw [measure_abs] at measures
    cases path with
    | stay => rw [measure_still] at measures; exact finite_le_finite.2 (by omega)
    | move before => have := before.nonneg; exact finite_le_finite.2 (by omega)

/-! ## Colours -/

/-- If each move has an even total on the first `d` axes, an odd one is never reached. -/
theorem Attains.colours (e : Attains X B q g) (d : Nat)
    (even : Always X B.length fun v => sum (v.take d) Measure.total.of % 2 = 0)
    (odd : sum (g.take d) Measure.total.of % 2 = 1) : ∞ ≤ q := le_of_bounds fun t bound => by
  obtain ⟨x, hx, y, hy, rfl, path⟩ := e t bound
  rw [← List.map_take, measure_abs] at odd
  have take {x} (h : x ∈ cells B) : x.take d ∈ cells (B.take d) := by
    clear even odd hx hy path e
    induction B generalizing x d <;> cases x <;> cases d <;> simp_all
  have cut (x y) : (displacement x y).take d = displacement (x.take d) (y.take d) := List.take_zipWith
  suffices sum ((displacement x y).take d) Measure.total.of % 2 = 0 by omega
  clear odd bound hy e
  induction path with
  | stay => rw [cut, measure_still]; rfl
  | move _ attacks ih =>
    have := (measure_triangle (m := .total) (take hx) (take attacks.1) (take attacks.2.1)).2 rfl
    have := even.of_attacks attacks
    grind

theorem Extreme.colours (e : Extreme X B q g) (d : Nat)
    (even : Always X B.length fun v => sum (v.take d) Measure.total.of % 2 = 0)
    (wide : 1 ≤ d ∧ 1 ≤ g⟦0⟧) : ∞ ≤ q := by
  obtain ⟨length, nonneg, _⟩ := e.limits
  obtain _ | ⟨a, g⟩ := g
  · simp at wide
  obtain _ | d := d
  · omega
  refine (e.each (1 :: g.map fun _ => 0) (by simpa using length) ?_).colours _ even ?_
  · have := all_entries.1 nonneg
    rintro (_ | i) hi <;> simp at * <;> grind [entry_succ]
  · rw [List.take_succ_cons, sum_cons, measure_steps, steps_eq_nil.2 fun a mem => by grind [List.mem_of_mem_take mem]]
    rfl

theorem even_total (queen : Q v) (even : moving v % 2 = 0) : sum v Measure.total.of % 2 = 0 := by
  have : steps v = List.replicate (moving v) (longest v) := List.eq_replicate_iff.2 ⟨rfl, fun a mem =>
    queen a mem _ (longest_mem (by have := mem_steps.1 mem; grind [longest_eq_zero]))⟩
  rw [measure_steps, this, List.map_replicate, List.sum_replicate_nat]
  exact_mod_cast (by rw [Nat.mul_mod, even]; simp : _ % 2 = 0)

theorem Always.whole (h : Always X d fun v => sum v Measure.total.of % 2 = 0) :
    Always X d fun v => sum (v.take d) Measure.total.of % 2 = 0 := fun v length => by
  simpa only [← length, List.take_length] using h v length

theorem Attains.colour (e : Attains X B q g) (limits : Limits X B q g)
    (even : Always X B.length fun v => sum v Measure.total.of % 2 = 0)
    (measures : sum g Measure.total.of = a) (odd : a % 2 = 1) : ∞ ≤ q :=
  e.colours _ even.whole (by rwa [← limits.1, List.take_length, measures])

theorem Always.even_colour : Always Beven d fun v => sum v Measure.total.of % 2 = 0 := fun _ _ _ h => even_total h.1 h.2

theorem Always.B_colour : Always Chess.B d fun v => sum (v.take 2) Measure.total.of % 2 = 0 := fun v _ _ h =>
  even_total (have part : (steps (v.take 2)).Sublist (steps v) := ((List.take_sublist 2 v).map _).filter _
    fun a ha b hb => h.1 a (part.mem ha) b (part.mem hb)) (by rw [h.2])

/-! ## Closing the gaps axis by axis -/

theorem within_by_axes [BySteps Y] {f : Int → Int}
    (line : ∀ n a b, [a] ∈ cells [n] → [b] ∈ cells [n] → Within Y [n] (f (b - a)) [a] [b])
    (hx : x ∈ cells B) (hy : y ∈ cells B) : Within Y B (sum (displacement x y) f) x y := by
  induction B generalizing x y with
  | nil => simp_all [Within.zero_iff]
  | cons n B ih =>
    obtain ⟨a, x, rfl, ha, restX⟩ := mem_cells_cons.1 hx
    obtain ⟨b, y, rfl, hb, restY⟩ := mem_cells_cons.1 hy
    exact (line n a b (by simpa) (by simpa)).append (ih restX restY) (by simpa) restX

theorem Limits.of_paths (e : Limits X B q g) (rising : m ≠ .odd) (includes : Always Y B.length X)
    (paths : ∀ x ∈ cells B, ∀ y ∈ cells B, Within Y B (sum (displacement x y) m.of) x y) : q ≤ sum g m.of := by
  refine e.2.2 _
    (by rw [measure_steps]; omega) fun x hx y hy close => ((paths x hx y hy).map id includes.onto.keeps).mono ?_
  have := length_of_mem hx; have := length_of_mem hy; have := e.1
  exact sum_le_sum (by grind) fun i hi => by have := close i; cases m <;> grind [Measure.of, abs]

theorem Limits.still (e : Limits X B q g) (none : ∀ a ∈ g, a ≤ 0) : q ≤ (0 : Int) :=
  e.2.2 0 (Int.le_refl 0) fun x hx y hy close => Within.zero_iff.2 <|
    eq_of_entries (by rw [length_of_mem hx, length_of_mem hy]) fun i hi => by
      rw [length_of_mem hx] at hi
      have := all_entries.1 none i (e.1 ▸ hi); have := close i hi
      unfold abs at *; omega

/-- The rook closes one gap with each move. -/
theorem Limits.rook (e : Limits X B q g) (includes : Always Rtilde B.length X)
    (measures : sum g Measure.moving.of = a) : q ≤ a := by
  refine measures ▸ e.of_paths nofun includes fun _ hx _ hy => within_by_axes (fun n a b ha hb => ?_) hx hy
  by_cases same : b - a = 0
  · exact (show a = b by omega) ▸ .stay (by simp only [Measure.of, abs]; omega)
  · exact (Within.step ha hb (by simp [slider, Q, moving, steps_cons, same])).mono (by simp [Measure.of, abs]; omega)

/-- The wazir narrows one gap by 1. -/
theorem Limits.wazir (e : Limits X B q g) (includes : Always (leaper [1]) B.length X)
    (measures : sum g Measure.total.of = a) :
    q ≤ a := by
  refine measures ▸ e.of_paths nofun includes fun _ hx _ hy => within_by_axes (fun n a b ha hb => ?_) hx hy
  simp only [Measure.of, abs]
  induction gap : (b - a).natAbs generalizing b with
  | zero => exact Within.zero_iff.2 (by simp; omega)
  | succ gap' ih =>
    obtain ⟨c, hc, _, _⟩ : ∃ c, [c] ∈ cells [n] ∧ (c - a).natAbs = gap' ∧ (b - c).natAbs = 1 :=
      ⟨if a < b then b - 1 else b + 1, by simp at *; omega⟩
    exact (ih c hc ‹_›).trans (.step hc hb fun _ => by simp [leaper, steps_cons, show b - c ≠ 0 by omega, *])

/-- The king narrows all gaps by 1. -/
theorem Limits.king (e : Limits X B q g) (includes : Always K B.length X) (widest : 0 ≤ t ∧ ∀ a ∈ g, a ≤ t) :
    q ≤ t := by
  have paths (t : Nat) {x y} (hx : x ∈ cells B) (hy : y ∈ cells B) (close : ∀ i < B.length, abs (y⟦i⟧ - x⟦i⟧) ≤ t) :
      Within K B t x y := by
    clear widest e includes
    induction t generalizing y with
    | zero => exact Within.zero_iff.2 (eq_of_entries (by grind [mem_cells]) (by grind [mem_cells, abs]))
    | succ t ih =>
      obtain ⟨z, length, hz⟩ :=
        exists_vector B.length (p := fun i c => (0 ≤ c ∧ c < B⟦i⟧) ∧ abs (c - x⟦i⟧) ≤ t ∧ abs (y⟦i⟧ - c) ≤ 1)
        fun i hi => ⟨max (x⟦i⟧ - t) (min y⟦i⟧ (x⟦i⟧ + t)), by
          have := (mem_cells.1 hx).2 i hi; have := (mem_cells.1 hy).2 i hi; have := close i hi; unfold abs at *; omega⟩
      have mem := mem_cells.2 ⟨length, fun i hi => (hz i hi).1⟩
      have := length_of_mem hy
      exact (ih mem fun i hi => (hz i hi).2.1).trans (.step mem hy fun _ => all_entries.2 (by grind))
  refine e.2.2 t widest.1 fun x hx y hy close =>
    ((paths t.toNat hx hy fun i hi => ?_).map id includes.onto.keeps).mono (by omega)
  have := all_entries.1 widest.2 i (e.1 ▸ hi); have := close i hi
  omega

end Chess
