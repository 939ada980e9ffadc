import Chess.Displacement
import Chess.Sweep

/-! # Counting: `t` moves of `M` kinds have at most `binomial (M + t) t` sums -/
namespace Chess

open Extended

variable {X : Piece} {B : Board} {g v : List Int} {q : Extended} {α β : Type}

/-- The multisets of at most `t` members of a list. -/
def bags : List α → Nat → List (List α)
  | [], _ | _ :: _, 0 => [[]]
  | a :: l, t + 1 => bags l (t + 1) ++ (bags (a :: l) t).map (a :: ·)

theorem exists_bag {l path : List α} {t : Nat} (among : ∀ a ∈ path, a ∈ l) (few : path.length ≤ t) :
    ∃ bag ∈ bags l t, path.Perm bag := by
  fun_induction bags l t generalizing path with
  | case1 => simpa using List.eq_nil_iff_forall_not_mem.2 fun a mem => nomatch among a mem
  | case2 => simp_all
  | case3 a l t without again =>
    by_cases mem : a ∈ path
    · obtain ⟨before, after, rfl⟩ := List.append_of_mem mem
      obtain ⟨bag, listed, same⟩ := @again (before ++ after) (by grind) (by grind)
      exact ⟨a :: bag, by simp [listed], List.perm_middle.trans (same.cons a)⟩
    · obtain ⟨bag, listed, same⟩ := @without path (by grind) few
      exact ⟨bag, by simp [listed], same⟩

/-- `(m + 1) * ... * (m + t)` -/
def rising (m : Nat) : Nat → Nat
  | 0 => 1
  | t + 1 => rising m t * (m + t + 1)

theorem length_bags (l : List α) (t : Nat) : (bags l t).length * rising 0 t = rising l.length t := by
  have first (m t : Nat) : rising m (t + 1) = (m + 1) * rising (m + 1) t := by induction t <;> grind [rising]
  fun_induction bags l t with
  | case1 | case2 => simp [rising]
  | case3 a l t without again =>
    rw [first l.length] at without
    simp only [rising, List.length_append, List.length_map, List.length_cons] at *
    grind only

theorem run_map {join : α → α → α} {join' : β → β → β} {f : α → β} {apply : Int → α → α} {apply' : Int → β → β}
    (joins : ∀ p q, f (join p q) = join' (f p) (f q)) (applies : ∀ a p, f (apply a p) = apply' a (f p))
      (held : List (State × α)) :
    (run join (B.map (⟨·, apply⟩)) held).map f = run join' (B.map (⟨·, apply'⟩)) (held.map (Prod.map id f)) := by
  have one (new held) : (merge join new held).map (Prod.map id f) =
      merge join' (Prod.map id f new) (held.map (Prod.map id f)) := by
    induction held <;> grind [merge]
  have all (new : List (State × α)) :
      (new.foldr (merge join) []).map (Prod.map id f) = (new.map (Prod.map id f)).foldr (merge join') [] := by
    induction new <;> simp only [List.foldr, List.map, *]
  induction B generalizing held with
  | nil => simp [run, List.filter_map, Function.comp_def]
  | cons n B ih => simp [run, ih, advance, all, List.map_flatMap, List.flatMap_map, Function.comp_def, applies]

variable (X B) [Directed X]

/-- The directions that fit on the board. This list is never worked out. -/
def fitting : List (List Int) := (Directed.directions X).flatMap fun s =>
  (run (· ++ ·) (B.map (⟨·, fun a words => words.map (· ++ [a])⟩)) [(s, [[]])]).flatten

/-- A bound on the number of moves that fit on the board. -/
def kinds : Nat :=
  let count := ((Directed.directions X).map fun s => (run (· + ·) (B.map (⟨·, fun _ count => count⟩)) [(s, 1)]).sum).sum
  (if Directed.slides X then longest B - 1 else 1) *
    (count - if ∃ s ∈ Directed.directions X, s.Accepts (B.map fun _ => 0) then 1 else 0)

variable {X B}

theorem mem_fitting {s : State} (mem : s ∈ Directed.directions X) (accepts : s.Accepts v) (axes : v.length = B.length)
    (fits : ∀ i < B.length, v⟦i⟧.natAbs < B⟦i⟧) : v ∈ fitting X B := by
  have leads (before : List Int) :
      Leads (before ++ v ∈ ·) (B.map (⟨·, fun a words => words.map (· ++ [a])⟩)) v [before] := by
    clear accepts
    induction B generalizing v before with
    | nil => simp_all [Leads]
    | cons n B ih =>
      obtain _ | ⟨a, v⟩ := v; · cases axes
      exact ⟨fits 0
        (by simp), by simpa using ih (Nat.succ.inj axes) (fun i hi => fits (i + 1) (by simpa)) (before ++ [a])⟩
  exact List.mem_flatMap.2 ⟨s, mem, List.mem_flatten.2
    ((exists_run (by simp) (by simp [Stage.Distributes]) _).2 ⟨_, .head _, v, accepts, leads []⟩)⟩

theorem exists_kinds (proper : Proper B) :
    ∃ listed : List (List Int), listed.length = kinds X B ∧ ∀ x y, Attacks X B x y → displacement x y ∈ listed := by
  let zero := B.map fun _ => (0 : Int)
  let words := if ∃ s ∈ Directed.directions X, s.Accepts zero then (fitting X B).erase zero else fitting X B
  refine ⟨(List.range' 1 (if Directed.slides X then longest B - 1 else 1)).flatMap fun (c : Nat) =>
    words.map (·.map ((c : Int) * ·)), ?_, ?_⟩
  · have count (s : State) := run_map (B := B) (join := (· ++ ·)) (join' := (· + ·)) (f := List.length)
      (apply := fun a (words : List (List Int)) => words.map (· ++ [a])) (apply' :=
        fun _ count => count) (by simp) (by simp) [(s, [[]])]
    have : words.length = (fitting X B).length - if ∃ s ∈ Directed.directions X, s.Accepts zero then 1 else 0 := by
      unfold words
      split
      next h =>
        obtain ⟨s, mem, accepts⟩ := h
        exact List.length_erase_of_mem
          (mem_fitting mem accepts (by simp [zero]) (by have := all_entries.1 proper; grind))
      next => rfl
    simp only [List.length_flatMap, List.length_map, List.map_const', List.sum_replicate_nat, List.length_range', this]
    simp only [fitting, List.length_flatMap, List.length_flatten, count]
    rfl
  · intro x y attacks
    obtain ⟨c, ⟨positive, leaps⟩, u, same, s, mem, accepts⟩ := Directed.spec attacks.2.2.2 attacks.moves
    obtain ⟨c, rfl⟩ := Int.eq_ofNat_of_zero_le (Int.le_of_lt positive)
    have moves := attacks.moves
    have short := longest_lt attacks.1 attacks.2.1
    have scaled : longest (displacement x y) = c * longest u := by rw [same]; exact_mod_cast longest_scaled positive
    have nonzero : longest u ≠ 0 := fun h => moves (by rw [scaled, h]; rfl)
    have := Nat.le_mul_of_pos_right c (Nat.pos_of_ne_zero nonzero)
    have axes : u.length = B.length :=
      by simpa [length_of_mem attacks.1, length_of_mem attacks.2.1] using (congrArg List.length same).symm
    have fits := mem_fitting mem accepts axes fun i hi => by
      have hx := mem_cells.1 attacks.1; have hy := mem_cells.1 attacks.2.1
      have := hx.2 i hi; have := hy.2 i hi
      have entry := congrArg (·⟦i⟧.natAbs) same
      simp only [entry_scaled, entry_displacement (hx.1 ▸ hi) (hy.1 ▸ hi), Int.natAbs_mul, Int.natAbs_natCast] at entry
      have := Nat.le_mul_of_pos_left u⟦i⟧.natAbs (show 0 < c by omega)
      omega
    have differ : u ≠ zero := fun h => nonzero (longest_eq_zero.2 (by simp [h, zero]))
    refine List.mem_flatMap.2 ⟨c, List.mem_range'_1.2 (by split; omega; have := leaps.resolve_left ‹_›; omega),
      List.mem_map.2 ⟨u, ?_, same.symm⟩⟩
    unfold words
    split <;> simp [List.mem_erase_of_ne differ, fits]

theorem length_cells (B : Board) : (cells B).length = size B := by
  induction B <;> simp [cells, size, range, Function.comp_def, List.map_const', *]

/-- Each displacement within the gaps, with any signs, needs a sum of its own. -/
theorem Extreme.by_volume [SignSymmetric X] (e : Extreme X B q g) (t : Nat)
    (check : Proper B ∧ rising (kinds X B) t < size (g.map (2 * · + 1)) * rising 0 t) : (t + 1 : Int) ≤ q :=
  le_of_not_le fun bound => by
    obtain ⟨listed, count, all⟩ := exists_kinds (X := X) check.1
    have axes := e.limits.1
    have : cells (g.map (2 * · + 1)) ⊆ (bags listed t).map fun bag => vector B.length fun i => g⟦i⟧ + sum bag (·⟦i⟧) :=
        fun z hz => by
      obtain ⟨length, inside⟩ := mem_cells.1 hz
      clear check count hz
      obtain ⟨x, hx, y, hy, same, path⟩ :=
        (e.each ((displacement g z).map abs) (by grind) (by grind [abs])).signed bound
      obtain ⟨path, few, legal, total⟩ := path.exists_moves
      obtain ⟨bag, mem, perm⟩ := exists_bag (l := listed) (path := path) (t := t)
        (fun _ mem => have ⟨a, b, attacks, same⟩ := legal _ mem; same ▸ all a b attacks) (by omega)
      refine List.mem_map.2 ⟨bag, mem, eq_of_entries (by grind) fun i hi => ?_⟩
      have : sum path (·⟦i⟧) = sum bag (·⟦i⟧) := (perm.map _).foldr_eq' (by intros; omega) 0
      have := congrArg (·⟦i⟧) same; have := length_of_mem hx; have := length_of_mem hy; have := total i
      clear legal all perm
      grind
    have := Nat.mul_le_mul_right (rising 0 t) (nodup_cells.length_le_of_subset this)
    rw [length_cells, List.length_map, length_bags, count] at this
    omega

end Chess
