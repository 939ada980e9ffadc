import Chess.Blocks
import Chess.Margins
import Chess.Sweep

/-!
# The pigeonhole argument

Two cells of a cube are a list of coordinate pairs, one for each axis. If among any `spare + width` pairs some `width`
are crossed in `t` moves, such a block can be taken off any larger cube.
-/
namespace Chess

open Extended

variable {X : Piece} {n t : Int} {pairs others : List (Int × Int)}

def Joined (X : Piece) (n t : Int) (pairs : List (Int × Int)) : Prop :=
  Within X (List.replicate pairs.length n) t (pairs.map (·.1)) (pairs.map (·.2))

def Inside (n : Int) (pairs : List (Int × Int)) : Prop := ∀ p ∈ pairs, (0 ≤ p.1 ∧ p.1 < n) ∧ 0 ≤ p.2 ∧ p.2 < n

theorem Inside.mem (h : Inside n pairs) :
    pairs.map (·.1) ∈ cells (List.replicate pairs.length n) ∧
        pairs.map (·.2) ∈ cells (List.replicate pairs.length n) := by
  simp only [mem_cube, List.length_map, List.forall_mem_map]
  grind [Inside]

theorem Joined.perm [BySteps X] (same : pairs.Perm others) : Joined X n t pairs → Joined X n t others :=
  perm_of_swaps (p := Joined X n t) (h := same) fun i l h => by
    have := h.map _ (swap_onto (Nat.zero_le i)).keeps
    rwa [← List.map_const', ← swap_map, ← swap_map, ← swap_map, List.map_const'] at this

theorem Joined.append [BySteps X] {s : Int} (first : Joined X n s pairs) (second : Joined X n t others)
    (inside : Inside n (pairs ++ others)) : Joined X n (s + t) (pairs ++ others) := by
  obtain ⟨left, right⟩ := List.forall_mem_append.1 inside
  simpa [Joined] using Within.append first second (Inside.mem left).2 (Inside.mem right).1

/-- The sublists of a given length. -/
def choose {α : Type} : Nat → List α → List (List α)
  | 0, _ => [[]]
  | _ + 1, [] => []
  | k + 1, a :: l => (choose k l).map (a :: ·) ++ choose (k + 1) l

theorem of_mem_choose {α : Type} {k : Nat} {part l : List α} (h : part ∈ choose k l) :
    part.Sublist l ∧ part.length = k := by
  fun_induction choose k l generalizing part <;> grind

/-- A test of each member of a list, which also sees the members after it. -/
def allTails {α : Type} (test : α → List α → Bool) : List α → Bool
  | [] => true
  | a :: rest => test a rest && allTails test rest

/-- Whether each way to add `depth` more of the options to `chosen` has a block that is `quick`. -/
def alwaysQuick {α : Type} (quick : List α → Bool) (width : Nat) : (depth : Nat) → (chosen options : List α) → Bool
  | 0, _, _ => false
  | depth + 1, chosen, options => options |> allTails fun a rest =>
    (choose (width - 1) chosen).any (quick <| a :: ·) || alwaysQuick quick width depth (a :: chosen) (a :: rest)

theorem exists_quick {α : Type} {quick : List α → Bool} {width depth : Nat} {chosen options l : List α}
    (check : alwaysQuick quick (width + 1) depth chosen options) (among : ∀ a ∈ l, a ∈ options)
      (long : depth ≤ l.length) :
    ∃ block rest, (block ++ rest).Perm (l ++ chosen) ∧ block.length = width + 1 ∧ quick block := by
  induction depth generalizing chosen options l with
  | zero => cases check
  | succ depth ih =>
    rw [alwaysQuick] at check
    induction options with
    | nil => cases l with
      | nil => cases long
      | cons a l => cases among a (.head _)
    | cons a options later =>
      simp only [allTails, Bool.and_eq_true, Bool.or_eq_true, List.any_eq_true] at check
      by_cases mem : a ∈ l
      · obtain ⟨before, after, rfl⟩ := List.append_of_mem mem
        have moved : ((before ++ after) ++ a :: chosen).Perm ((before ++ a :: after) ++ chosen) :=
          List.perm_middle.trans (List.perm_middle.append_right chosen).symm
        rcases check.1 with ⟨part, mem, quick⟩ | deeper
        · obtain ⟨rest, split⟩ := (((of_mem_choose mem).1.cons_cons a).trans
            (List.sublist_append_right (before ++ after) _)).exists_perm_append
          exact ⟨_, rest, split.symm.trans moved, congrArg (· + 1) (of_mem_choose mem).2, quick⟩
        · obtain ⟨block, rest, split, h⟩ := ih (l := before ++ after) deeper (by grind) (by grind)
          exact ⟨block, rest, split.trans moved, h⟩
      · exact later check.2 (by grind)

variable (X) in
/-- Sources are taken from the lower half of each axis, which is enough up to reflection. -/
def hasQuickBlock [Regular X] (n : Int) (width t spare : Nat) : Bool :=
  let B := List.replicate width n
  let s := sweep X B
  let balls := (cells (B.map half)).map fun x => (x, level (s.balls B x) t)
  let quick (block : List (Int × Int)) := (balls.lookup (block.map (·.1))).any (Has B · (block.map (·.2)))
  alwaysQuick quick width (spare + width) [] ((range 0 (half n - 1)).flatMap fun a => (range 0 (n - 1)).map (a, ·))

theorem diameter_of_pairs [SignSymmetric X] {k : Nat} (nonneg : 0 ≤ t)
    (h : ∀ pairs, pairs.length = k → Inside n pairs → (∀ p ∈ pairs, p.1 < half n) → Joined X n t pairs) :
    diameter X (List.replicate k n) ≤ t := by
  rw [diameter, maximum_le]
  refine ⟨nonneg, fun z hz => ?_⟩
  have hx := mem_cube.1 (mirror_mem (c := z) hz)
  have low := mem_cube.1 (List.map_replicate ▸ mirror_self hz)
  rw [← eccentricity_mirror (c := z) hz]
  generalize mirror _ z z = x at *
  refine eccentricity_le.2 ⟨nonneg, fun y hy => ?_⟩
  rw [mem_cube] at hy
  have := h (x.zip y) (by simp; omega) (fun p mem => ⟨hx.2 _ (List.of_mem_zip mem).1, hy.2 _ (List.of_mem_zip mem).2⟩)
    fun p mem => (low.2 _ (List.of_mem_zip mem).1).2
  rwa [Joined, List.map_fst_zip (by omega), List.map_snd_zip (by omega), show (x.zip y).length =
    k by simp; omega] at this

theorem diameter_less_block [Regular X] [BySteps X] {width moves spare k : Nat}
    (check : hasQuickBlock X n (width + 1) moves spare)
    (enough : spare ≤ k) (rest : diameter X (List.replicate k n) ≤ t) :
    diameter X (List.replicate (k + (width + 1)) n) ≤ (moves + t : Int) := by
  obtain ⟨_, rest⟩ := diameter_le.1 rest
  refine diameter_of_pairs (by omega) fun pairs length inside low => ?_
  obtain ⟨block, others, split, wide, quick⟩ := exists_quick (l := pairs) check
    (fun p mem => List.mem_flatMap.2
      ⟨p.1, by grind [Inside, mem_range], List.mem_map.2 ⟨p.2, by grind [Inside, mem_range], rfl⟩⟩) (by omega)
  rw [List.append_nil] at split
  have inside : Inside n (block ++ others) := fun p mem => inside p (split.mem_iff.1 mem)
  obtain ⟨left, right⟩ := (List.forall_mem_append.1 inside).imp (Inside.mem (n := n)) (Inside.mem (n := n))
  obtain rfl : others.length = k := by have := split.length_eq; grind
  refine (Joined.append ?_ (rest _ right.1 _ right.2) inside).perm split
  obtain ⟨_, found, has⟩ := (Option.any_eq_true ..).1 quick
  obtain ⟨_, _, listed, _⟩ := List.lookup_eq_some_iff.1 found
  obtain ⟨_, _, ⟨⟩⟩ := List.mem_map.1 (listed ▸ List.mem_append_right _ (.head _))
  rw [← wide] at has
  exact (has_ball left.1 left.2 moves).1 has

theorem diameter_by_blocks (X : Piece) [Regular X] [BySteps X] (n : Int) (width moves spare : Nat)
    (check : 0 < width ∧ hasQuickBlock X n width moves spare) :
        Grows (fun k => diameter X (cube n k)) spare width moves := by
  obtain ⟨width, rfl⟩ := Nat.exists_eq_add_one.2 check.1
  refine fun k late q => le_add_of_bounds fun t rest => ?_
  obtain ⟨k, rfl⟩ := Int.eq_ofNat_of_zero_le (show 0 ≤ k by omega)
  simp only [cube, ← Int.natCast_mul, ← Int.natCast_add, Int.toNat_natCast] at *
  induction q with
  | zero => simpa
  | succ q ih =>
    rw [Nat.mul_succ, ← Nat.add_assoc]
    exact le_trans (diameter_less_block check.2 (by omega) ih) (by simp; grind)

end Chess
