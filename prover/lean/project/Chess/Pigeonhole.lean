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
/-- Among any `spare + width` pairs that start at one of the `sources`, some `width` are crossed in `t` moves. -/
def hasQuickBlock [Regular X] (n : Int) (sources : List Int) (width t spare : Nat) : Bool :=
  let B := List.replicate width n
  let s := sweep X B
  let balls := ((cells B).filter (·.all (· ∈ sources))).map fun x => (x, level (s.balls B x) t)
  let quick (block : List (Int × Int)) := (balls.lookup (block.map (·.1))).any (Has B · (block.map (·.2)))
  alwaysQuick quick width (spare + width) [] (sources.flatMap fun a => (range 0 (n - 1)).map (a, ·))

/-- At most `t` moves cross any `k` pairs that start at one of the `sources`. -/
def JoinsAll (X : Piece) (n : Int) (sources : List Int) (k : Nat) (t : Int) : Prop :=
  ∀ pairs, pairs.length = k → Inside n pairs → (∀ p ∈ pairs, p.1 ∈ sources) → Joined X n t pairs

variable {sources : List Int} {width moves spare k : Nat}

theorem JoinsAll.block [Regular X] [BySteps X] (rest : JoinsAll X n sources k t) (enough : spare ≤ k)
    (check : hasQuickBlock X n sources (width + 1) moves spare) :
        JoinsAll X n sources (k + (width + 1)) (moves + t) := by
  intro pairs length inside listed
  obtain ⟨block, others, split, wide, quick⟩ := exists_quick (l := pairs) check (fun p mem => List.mem_flatMap.2
    ⟨p.1, listed p mem, List.mem_map.2 ⟨p.2, mem_range.2 (by have := inside p mem; omega), rfl⟩⟩) (by omega)
  rw [List.append_nil] at split
  have inside : Inside n (block ++ others) := fun p mem => inside p (split.mem_iff.1 mem)
  obtain ⟨left, right⟩ := List.forall_mem_append.1 inside
  have short : others.length = k := by have := split.length_eq; rw [List.length_append] at this; omega
  have later := rest others short right fun p mem => listed p (split.mem_iff.1 (List.mem_append_right _ mem))
  refine (Joined.append ?_ later inside).perm split
  obtain ⟨_, found, has⟩ := (Option.any_eq_true ..).1 quick
  obtain ⟨_, _, entries, _⟩ := List.lookup_eq_some_iff.1 found
  obtain ⟨_, _, ⟨⟩⟩ := List.mem_map.1 (entries ▸ List.mem_append_right _ (.head _))
  rw [← wide] at has
  exact (has_ball (Inside.mem left).1 (Inside.mem left).2 moves).1 has

theorem grows_by_blocks [Regular X] [BySteps X] {f : Int → Extended}
    (bounds : ∀ (k : Nat) (t : Int), f k ≤ t ↔ 0 ≤ t ∧ JoinsAll X n sources k t)
    (check : 0 < width ∧ hasQuickBlock X n sources width moves spare) : Grows f spare width moves := by
  obtain ⟨width, rfl⟩ := Nat.exists_eq_add_one.2 check.1
  refine fun k late q => le_add_of_bounds fun t rest => ?_
  obtain ⟨k, rfl⟩ := Int.eq_ofNat_of_zero_le (show 0 ≤ k by omega)
  rw [← Int.natCast_mul, ← Int.natCast_add, bounds]
  induction q with
  | zero => simpa using (bounds k t).1 rest
  | succ q ih =>
    rw [Nat.mul_succ, ← Nat.add_assoc, show t + moves * (q + 1 : Nat) = moves + (t + moves * q) by grind only]
    exact ⟨by omega, ih.2.block (by omega) check.2⟩

theorem JoinsAll.eccentricity {x : Cell} (h : JoinsAll X n sources k t) (nonneg : 0 ≤ t)
    (hx : x ∈ cells (List.replicate k n)) (listed : ∀ a ∈ x, a ∈ sources) :
    eccentricity X (List.replicate k n) x ≤ t := by
  refine eccentricity_le.2 ⟨nonneg, fun y hy => ?_⟩
  rw [mem_cube] at hx hy
  have length : (x.zip y).length = k := by simp; omega
  have := h (x.zip y) length (fun p mem => ⟨hx.2 _ (List.of_mem_zip mem).1, hy.2 _ (List.of_mem_zip mem).2⟩)
    fun p mem => listed _ (List.of_mem_zip mem).1
  rwa [Joined, List.map_fst_zip (by omega), List.map_snd_zip (by omega), length] at this

variable (X) [Regular X] [BySteps X]

/-- Up to reflection, each pair starts in the lower half of its axis. -/
theorem diameter_by_blocks (n : Int) (width moves spare : Nat)
    (check : 0 < width ∧ hasQuickBlock X n (range 0 (half n - 1)) width moves spare) :
    Grows (fun k => diameter X (cube n k)) spare width moves := by
  refine grows_by_blocks (fun k t => ⟨fun h => ?_, fun ⟨nonneg, h⟩ => ?_⟩) check
  · obtain ⟨nonneg, h⟩ := diameter_le.1 h
    exact ⟨nonneg, fun pairs length inside _ => by subst length; exact h _ inside.mem.1 _ inside.mem.2⟩
  · rw [diameter, maximum_le]
    refine ⟨nonneg, fun z hz => ?_⟩
    have low := (mem_cube.1 (List.map_replicate ▸ mirror_self hz)).2
    rw [← eccentricity_mirror (c := z) hz]
    exact h.eccentricity nonneg (mirror_mem hz) fun a mem => mem_range.2 (by have := low a mem; omega)

theorem eccentricity_by_blocks (n a : Int) (width moves spare : Nat)
    (check : (0 ≤ a ∧ a < n) ∧ 0 < width ∧ hasQuickBlock X n [a] width moves spare) :
    Grows (fun k => eccentricity X (cube n k) (diag a k)) spare width moves := by
  refine grows_by_blocks (fun k t => ⟨fun h => ?_, fun ⟨nonneg, h⟩ => ?_⟩) check.2
  · obtain ⟨nonneg, h⟩ := eccentricity_le.1 h
    refine ⟨nonneg, fun pairs length inside listed => ?_⟩
    subst length
    rw [Joined, List.map_congr_left (g := fun _ => a) (by simpa using listed), List.map_const']
    exact h _ inside.mem.2
  · exact h.eccentricity nonneg (diag_mem (k := k) check.1) (by simp [diag])

end Chess
