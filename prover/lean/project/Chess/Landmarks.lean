import Chess.Sweep
import Chess.Symmetry

/-! # Distances by the sweep, and the radius and the diameter from a few searches -/
namespace Chess

open Extended

variable {X : Piece} [Regular X] {B : Board} {x y : Cell} {t : Int}

/-- The number of the first level that passes a test. -/
def firstLevel (test : Nat → Bool) : List Nat → Extended
  | [] => if test 0 then 0 else ∞
  | [S] => if test S then 0 else ∞
  | S :: later => if test S then 0 else firstLevel test later + 1

theorem firstLevel_le (test : Nat → Bool) (levels : List Nat) :
    firstLevel test levels ≤ t ↔ ∃ i : Nat, i ≤ t ∧ test (level levels i) := by
  have now (p : Nat → Prop) (h : p 0) (t : Int) : 0 ≤ t ↔ ∃ i : Nat, i ≤ t ∧ p i := ⟨fun le => ⟨0, le, h⟩, by omega⟩
  fun_induction firstLevel test levels generalizing t with
  | case1 h | case3 _ h => exact now _ h t
  | case2 | case4 => simp_all [level]
  | case5 S later more h => exact now _ (by cases later <;> exact h) t
  | case6 S later more fails ih =>
    have : firstLevel test later + 1 ≤ t ↔ firstLevel test later ≤ (t - 1 : Int) := by arithmetic
    obtain _ | _ := later
    · exact (more rfl).elim
    refine (this.trans (@ih (t - 1))).trans ?_
    exact ⟨fun ⟨i, _, h⟩ => ⟨i + 1, by omega, h⟩, fun | ⟨0, _, h⟩ => (fails h).elim | ⟨i + 1, _, h⟩ => ⟨i, by omega, h⟩⟩

theorem eq_of_bounds {a b : Extended} (h : ∀ t : Int, a ≤ t ↔ b ≤ t) : a = b :=
  le_antisymm (le_of_bounds fun t => (h t).2) (le_of_bounds fun t => (h t).1)

def Sweep.depth (s : Sweep) (balls : List Nat) : Extended := firstLevel (fun S => S &&& s.full == s.full) balls

theorem distance_swept (hx : x ∈ cells B) (hy : y ∈ cells B) :
    distance X B x y = firstLevel (Has B · y) ((sweep X B).balls B x) := eq_of_bounds fun t => by
  simp only [distance_le, firstLevel_le, has_ball hx hy]
  exact ⟨fun h => ⟨t.toNat, by have := h.nonneg; omega, h.mono (by omega)⟩, fun ⟨_, le, h⟩ => h.mono le⟩

theorem eccentricity_swept (hx : x ∈ cells B) :
    eccentricity X B x = (sweep X B).depth ((sweep X B).balls B x) := eq_of_bounds fun t => by
  have (S : Nat) : (S &&& (sweep X B).full == (sweep X B).full) ↔ ∀ y ∈ cells B, Has B S y :=
    beq_iff_eq.trans covers_iff
  simp +contextual only [eccentricity_le, Sweep.depth, firstLevel_le, this, has_ball hx]
  exact ⟨fun h => ⟨t.toNat, by omega, fun y hy => (h.2 y hy).mono (by omega)⟩,
    fun ⟨_, le, h⟩ => ⟨by omega, fun y hy => (h y hy).mono le⟩⟩

/-! ## The four distances as functions that can be run -/

variable (X B)

def sweptDistance (x y : Cell) : Extended :=
  if x ∈ cells B ∧ y ∈ cells B then firstLevel (Has B · y) ((sweep X B).balls B x) else if x = y then 0 else ∞

def sweptEccentricity (x : Cell) : Extended :=
  if x ∈ cells B then let s := sweep X B; s.depth (s.balls B x) else maximum (cells B) fun _ => ∞

theorem distance_eq : distance X B = sweptDistance X B := by
  funext x y
  unfold sweptDistance
  split
  next h => exact distance_swept h.1 h.2
  next outside =>
    have {t} (h : Within X B t x y) : x = y := by
      induction h with
      | stay => rfl
      | move _ attacks ih => grind [Attacks]
    refine eq_of_bounds fun t => distance_le.trans ?_
    split
    · exact ⟨Within.nonneg, fun h => ‹x = y› ▸ .stay h⟩
    · exact ⟨fun h => by grind, nofun⟩

theorem eccentricity_eq : eccentricity X B = sweptEccentricity X B := by
  funext x
  unfold sweptEccentricity
  split
  next h => exact eccentricity_swept h
  next outside =>
    rw [eccentricity, distance_eq, maximum, maximum, List.map_congr_left]
    grind [sweptDistance]

theorem radius_eq : radius X B = minimum (cells B) (sweptEccentricity X B) := by rw [radius, eccentricity_eq]
theorem diameter_eq : diameter X B = maximum (cells B) (sweptEccentricity X B) := by rw [diameter, eccentricity_eq]

/-! ## Landmarks

If moves can be taken back, a cell `d` moves from a source of eccentricity `e` has an eccentricity of at most `e + d`,
and of at least `d`. For any piece, it is at least `e - d`.
-/

/-- A proof that signs never matter, if there is one. -/
abbrev Reversible := Option (PLift (SignSymmetric X))

def Reversible.yes [SignSymmetric X] : Reversible X := some ⟨inferInstance⟩

/-- Whether each listed cell is in the set that `settles` gives for some source. -/
def settled (settles : Sweep → List Nat → Nat) (sources listed : List Cell) : Bool :=
  let s := sweep X B
  let union := sources.foldl (fun T x => T ||| settles s (s.balls B x)) 0
  sources.all (· ∈ cells B) && listed.all (Has B union)

/-- The cells whose eccentricity one search shows to be at most `t`. -/
def nearEnough (reversible : Bool) (t : Int) (s : Sweep) (balls : List Nat) : Nat :=
  match s.depth balls with
  | .finite e => if e ≤ t then level balls (if reversible then (t - e).toNat else 0) else 0
  | ∞ => 0

/-- The cells whose eccentricity one search shows to be more than `t`. -/
def farEnough (reversible : Bool) (t : Nat) (s : Sweep) (balls : List Nat) : Nat :=
  (if reversible then s.full ^^^ level balls t else 0) |||
    match s.depth balls with
    | .finite e => if t < e then level balls (e - t - 1).toNat else 0
    | ∞ => level balls balls.length

variable {X B} {sources listed : List Cell}

theorem of_settled {settles : Sweep → List Nat → Nat} (h : settled X B settles sources listed) (mem : y ∈ listed) :
    ∃ x ∈ cells B, Has B (settles (sweep X B) ((sweep X B).balls B x)) y := by
  simp only [settled, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq] at h
  have := (testBit_foldl (p := fun x => Has B (settles (sweep X B) ((sweep X B).balls B x)) y)
    (by simp [Has]) ..).1 (h.2 y mem)
  grind

omit [Regular X] in
theorem eccentricity_near {d : Int} (path : Within X B d x y) (h : eccentricity X B y ≤ t) :
    eccentricity X B x ≤ (d + t : Int) := by
  rw [eccentricity_le] at *
  exact ⟨by have := path.nonneg; omega, fun z hz => path.trans (h.2 z hz)⟩

theorem diameter_by_landmarks (orbits : Orbits X B listed) (reversible : Reversible X) (t : Nat) (sources : List Cell)
    (check : settled X B (nearEnough reversible.isSome t) sources listed) : diameter X B ≤ (t : Int) := by
  rw [diameter, maximum_le]
  refine ⟨by omega, fun z hz => ?_⟩
  obtain ⟨y, mem, hy, same⟩ := orbits z hz
  obtain ⟨x, hx, has⟩ := of_settled check mem
  rw [nearEnough, ← eccentricity_swept hx] at has
  rw [← same]
  split at has
  next e depth =>
    split at has
    · have path := (has_ball hx hy _).1 has
      obtain _ | ⟨⟨_⟩⟩ := reversible
      · simpa [← Within.zero_iff.1 path, depth]
      · exact le_trans (eccentricity_near path.symm (eq_iff.1 depth).1) (by simp; omega)
    · simp [Has] at has
  next => simp [Has] at has

theorem radius_by_landmarks (orbits : Orbits X B listed) (reversible : Reversible X) (t : Nat) (sources : List Cell)
    (check : settled X B (farEnough reversible.isSome t) sources listed) : (t + 1 : Int) ≤ radius X B := by
  refine le_of_not_le fun h => ?_
  obtain ⟨z, hz, near⟩ := radius_le.1 h
  obtain ⟨y, mem, hy, same⟩ := orbits z hz
  obtain ⟨x, hx, has⟩ := of_settled check mem
  rw [← same, Int.add_sub_cancel] at near
  rw [farEnough, ← eccentricity_swept hx, Has, Nat.testBit_or, Bool.or_eq_true] at has
  have bound (d) (has : Has B (level ((sweep X B).balls B x) d) y) := eccentricity_near ((has_ball hx hy d).1 has) near
  rcases has with outside | inside
  · obtain _ | ⟨⟨_⟩⟩ := reversible
    · simp at outside
    · have := (has_ball hx hy t).2 ((eccentricity_le.1 near).2 x hx).symm
      have : Has B (sweep X B).full y := has_full hy
      simp_all [Has]
  · split at inside
    next e depth =>
      split at inside
      · have := depth ▸ bound _ inside
        simp at this
        omega
      · simp at inside
    next depth => exact not_infinite_le (depth ▸ bound _ inside)

/-- With no search from each cell, a piece may be shown to have no centre at all. -/
theorem radius_infinite (orbits : Orbits X B listed) (check : listed.all (sweptEccentricity X B · = ∞)) :
    ∞ ≤ radius X B := le_of_bounds fun t h => by
  obtain ⟨z, hz, near⟩ := radius_le.1 h
  obtain ⟨y, mem, _, same⟩ := orbits z hz
  rwa [← same, eccentricity_eq, of_decide_eq_true (List.all_eq_true.1 check y mem)] at near

end Chess
