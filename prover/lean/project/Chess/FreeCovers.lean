import Chess.Templates

/-!
# Covers by templates whose axes are independent

Such a template serves two cells if it takes the coordinate pair of each axis. So a pair stands for a set of templates,
and the templates are a cover if any `k` of those sets have a common member.
-/
namespace Chess

open Extended

variable {X : Piece} {x y : Cell} {n a b t : Int} {k : Nat} {starts : List (List State)} {axis : Axis}

/-- For each list of states, where it can take `a` and be left as it was. -/
def landings (starts : List (List State)) (n a : Int) : List (List Int) :=
  starts.map fun states => ((routes n states a).filter (·.2 = states)).map (·.1)

def taking (starts : List (List State)) (n a b : Int) : Nat := bits (·.contains b) (landings starts n a)

/-- The least of the sets that the coordinate pairs of an axis stand for. -/
def hardest (starts : List (List State)) (axis : Axis) : List Nat :=
  minimal <| axis.sources.flatMap fun a =>
    let found := landings starts axis.side a
    axis.targets.map fun b => bits (·.contains b) found

theorem above_hardest (h : axis.Allows a b) : Above (hardest starts axis) (taking starts axis.side a b) :=
  above_minimal (List.mem_flatMap.2 ⟨a, h.mem.1, List.mem_map.2 ⟨b, h.mem.2, rfl⟩⟩)

/-- Tries each of some options, and leaves it out of the later tries. -/
def branches (next : Nat → List Nat → Bool) : (untried kept : List Nat) → Bool
  | [], _ => true
  | S :: untried, kept => next S (untried.reverseAux kept) && branches next untried kept

/--
Whether `common` keeps a member when it is intersected with any `depth` of the options. If `endless`, with any number.
-/
def intersects (endless : Bool) : (depth common : Nat) → (options : List Nat) → Bool
  | 0, common, _ => !endless && common != 0
  | depth + 1, common, options => common != 0 &&
    if depth = 0 ∧ !endless then options.all (common &&& · != 0) else
      let i := common.log2
      branches (fun S => intersects endless depth (common &&& S)) (options.filter (!·.testBit i))
        (options.filter (·.testBit i))

theorem exists_common {endless : Bool} {depth common : Nat} {options sets : List Nat}
    (check : intersects endless depth common options)
    (among : ∀ S ∈ sets, S ∈ options) (few : endless ∨ sets.length ≤ depth) :
    ∃ i, common.testBit i ∧ ∀ S ∈ sets, S.testBit i := by
  induction depth generalizing common options sets with
  | zero =>
    simp only [intersects, Bool.and_eq_true, bne_iff_ne] at check
    exact ⟨_, Nat.testBit_log2 check.2, by cases sets <;> simp_all⟩
  | succ depth ih =>
    simp only [intersects, Bool.and_eq_true, bne_iff_ne] at check
    obtain ⟨nonzero, check⟩ := check
    have top := Nat.testBit_log2 nonzero
    split at check
    · obtain _ | ⟨S, _ | _⟩ := sets
      · exact ⟨_, top, nofun⟩
      · have := Nat.testBit_log2 (bne_iff_ne.1 (List.all_eq_true.1 check S (among S (.head _))))
        exact ⟨(common &&& S).log2, by simpa using this⟩
      · grind
    have has : ∀ S ∈ options.filter (·.testBit common.log2), S.testBit common.log2 := by simp
    have listed : ∀ S ∈ sets, S ∈ options.filter (!·.testBit common.log2) ∨
      S ∈ options.filter (·.testBit common.log2) := by grind
    generalize options.filter (!·.testBit common.log2) = untried, options.filter (·.testBit common.log2) =
      kept at check has listed
    clear among
    induction untried with
    | nil => exact ⟨_, top, by grind⟩
    | cons S untried later =>
      rw [branches, Bool.and_eq_true, List.reverseAux_eq] at check
      by_cases mem : S ∈ sets
      · have := List.length_filter_lt_length_iff_exists (p := (· != S)) |>.2 ⟨S, mem, by simp⟩
        obtain ⟨i, bit, all⟩ := ih (sets := sets.filter (· != S)) check.1 (by grind) (few.imp_right (by omega))
        exact ⟨i, by grind⟩
      · exact later check.2 (by grind)

/-- A member of the set of each axis serves the two cells. -/
theorem serves_of_taking {i : Nat} {states : List State} (listed : starts[i]? = some states)
    (final : states.all State.final)
    (fits : Fits (List.replicate k axis) x y) (each : ∀ p ∈ x.zip y, (taking starts axis.side p.1 p.2).testBit i) :
    Serves states (List.replicate k axis.side) x y := by
  induction k generalizing x y with
  | zero => cases fits; exact .nil (List.all_eq_true.1 final)
  | succ k ih =>
    rcases fits with _ | ⟨_, rest⟩
    obtain ⟨first, later⟩ := List.forall_mem_cons.1 each
    exact .cons (by simpa [taking, landings, testBit_bits, listed] using first) (ih rest later)

theorem Fits.pairs (fits : Fits (List.replicate k axis) x y) :
    (x.zip y).length = k ∧ ∀ p ∈ x.zip y, axis.Allows p.1 p.2 := by
  induction k generalizing x y with
  | zero => cases fits; simp
  | succ k ih =>
    rcases fits with _ | ⟨first, rest⟩
    exact ⟨congrArg (· + 1) (ih rest).1, List.forall_mem_cons.2 ⟨first, (ih rest).2⟩⟩

theorem exists_taking {endless : Bool} {depth common : Nat} {pairs : List (Int × Int)}
    (check : intersects endless depth common (hardest starts axis)) (allowed : ∀ p ∈ pairs, axis.Allows p.1 p.2)
    (few : endless ∨ pairs.length ≤ depth) : ∃ i, common.testBit i ∧ ∀ p ∈ pairs,
        (taking starts axis.side p.1 p.2).testBit i := by
  have above (p : Int × Int) : ∃ T, p ∈ pairs →
      T ∈ hardest starts axis ∧ ∀ i, T.testBit i → (taking starts axis.side p.1 p.2).testBit i := by
    by_cases mem : p ∈ pairs
    · exact (above_hardest (allowed p mem)).imp fun _ h _ => h
    · exact ⟨0, (absurd · mem)⟩
  obtain ⟨below, h⟩ := Classical.axiomOfChoice above
  obtain ⟨i, bit, all⟩ := exists_common (sets := pairs.map below) check
    (List.forall_mem_map.2 fun p mem => (h p mem).1) (by rwa [List.length_map])
  exact ⟨i, bit, fun p mem => (h p mem).2 i (all _ (List.mem_map_of_mem mem))⟩

def accepting (starts : List (List State)) : Nat := bits (·.all State.final) starts

variable [Regular X] (templates : List Template)

theorem within_of_taking {i : Nat} (short : ∀ template ∈ templates, template.length ≤ t)
    (bit : (accepting (templates.flatMap (initial X))).testBit i) (fits : Fits (List.replicate k axis) x y)
    (each : ∀ p ∈ x.zip y, (taking (templates.flatMap (initial X)) axis.side p.1 p.2).testBit i) :
    Within X (List.replicate k axis.side) t x y := by
  obtain ⟨states, listed, final⟩ := (Option.any_eq_true ..).1 (testBit_bits ▸ bit)
  exact (serves_of_taking listed final fits each).short (List.mem_of_getElem? listed) short (by simpa using fits.mem.1)

/-- The templates serve each pair of cells on up to `depth` such axes, or if `endless` on any number. -/
theorem crossed_by_free_cover (axis : Axis) (endless : Bool) (depth : Nat)
    (check : 0 ≤ t ∧ (∀ template ∈ templates, template.length ≤ t) ∧
      let starts := templates.flatMap (initial X); intersects endless depth (accepting starts) (hardest starts axis))
    (k : Nat) (few : endless ∨ k ≤ depth) : Crossed X t (List.replicate k axis) := by
  refine ⟨check.1, fun x y fits => ?_⟩
  obtain ⟨i, bit, each⟩ := exists_taking check.2.2 fits.pairs.2 (fits.pairs.1 ▸ few)
  simpa using within_of_taking templates check.2.1 bit fits each

/-- Two cells of a cube lie in a cube whose side is one less, unless they are at the two ends of some axis. -/
theorem diameter_by_spanning_cover {k : Int} (smaller : diameter X (cube (n - 1) k) ≤ t)
    (check : 2 ≤ n ∧ (∀ template ∈ templates, template.length ≤ t) ∧
      let starts := templates.flatMap (initial X)
      intersects false (k.toNat - 1) (accepting starts &&& taking starts n 0 (n - 1) &&& taking starts n (n - 1) 0)
        (hardest starts { side := n })) : diameter X (cube n k) ≤ t := by
  obtain ⟨nonneg, smaller⟩ := diameter_le.1 smaller
  obtain ⟨_, short, check⟩ := check
  rw [diameter_crossed, anyPair, cube, List.map_replicate]
  refine ⟨nonneg, fun x y fits => ?_⟩
  obtain ⟨hx, hy⟩ := fits.mem
  simp only [List.map_replicate] at hx hy ⊢
  by_cases spans : ∃ p ∈ x.zip y, p = (0, n - 1) ∨ p = (n - 1, 0)
  · obtain ⟨p, mem, ends⟩ := spans
    obtain ⟨i, bit, each⟩ := exists_taking (pairs := (x.zip y).erase p) check
      (fun q mem => fits.pairs.2 q (List.mem_of_mem_erase mem))
        (.inr (by rw [List.length_erase_of_mem mem, fits.pairs.1]; omega))
    simp only [Nat.testBit_and, Bool.and_eq_true] at bit
    refine within_of_taking templates short bit.1.1 fits fun q listed => ?_
    by_cases same : q = p
    · rcases ends with rfl | rfl <;> simp only [same, bit]
    · exact each q ((List.mem_erase_of_ne same).2 listed)
  · obtain ⟨_, hx⟩ := mem_cells.1 (show x ∈ cells (cube n k) from hx)
    obtain ⟨_, hy⟩ := mem_cells.1 (show y ∈ cells (cube n k) from hy)
    have inner (i : Nat) (hi : i < k.toNat) : ¬ (x⟦i⟧ = 0 ∧ y⟦i⟧ = n - 1 ∨ x⟦i⟧ = n - 1 ∧ y⟦i⟧ = 0) := fun ends =>
      spans ⟨(x⟦i⟧, y⟦i⟧), List.mem_iff_getElem.2 ⟨i, by grind, by grind [entry_eq]⟩, by simpa⟩
    clear spans check fits short
    let offset i := min 1 (min x⟦i⟧ y⟦i⟧)
    exact Within.shift (C := cube n k) offset
      (smaller (vector k.toNat fun i => x⟦i⟧ - offset i) (mem_cells.2 (by grind))
      (vector k.toNat fun i => y⟦i⟧ - offset i) (mem_cells.2 (by grind))) (by grind) (by grind)

end Chess
