import Chess.Pieces
import Chess.Refutations

/-!
# There is no tour

A tour is a cycle through all the nodes of a graph. Those are the cells, by their numbers, and for an open tour a hub
that is joined to them all. Such a cycle enters and leaves each node once, and leaves each proper set of nodes.
-/
namespace Chess

variable {α : Type} {X : Piece} {B : Board}

/-- The steps of a path, with the one back to its start. -/
def links (path : List α) : List (α × α) := path.zip (path.tail ++ path.take 1)

theorem exists_exit {path : List α} {S : α → Prop} (inside : ∃ a ∈ path, S a) (outside : ∃ a ∈ path, ¬ S a) :
    ∃ e ∈ links path, S e.1 ∧ ¬ S e.2 := by
  have chain (a z : α) (l : List α) (closed : ∀ e ∈ (a :: l).zip (l ++ [z]), S e.1 → S e.2) :
      (S a → ∀ b ∈ l, S b) ∧ ∀ b ∈ a :: l, S b → S z := by
    induction l generalizing a with
    | nil => simpa using closed
    | cons b l ih =>
      obtain ⟨first, later⟩ := List.forall_mem_cons.1 closed
      have := ih b later
      clear ih later closed inside outside
      grind
  obtain _ | ⟨a, l⟩ := path
  · simp at inside
  refine Classical.byContradiction fun none => ?_
  have := chain a a l fun e mem h => Classical.not_not.1 fun h' => none ⟨e, mem, h, h'⟩
  clear chain none
  grind

/-- For each node, where its edges lead. -/
abbrev Graph := Array (List Nat)

def Graph.edges (graph : Graph) : List (Nat × Nat) :=
  (List.range graph.size).flatMap fun i => (graph.getD i []).map (i, ·)

/-- What is used of a cycle through all nodes. -/
structure Cycle (graph : Graph) (used : List (Nat × Nat)) : Prop where
  edges : ∀ e ∈ used, e ∈ graph.edges ∧ e.2 < graph.size
  leaves : (used.map (·.1)).Nodup
  enters : (used.map (·.2)).Nodup
  exits (S : Nat → Prop) : (∃ i < graph.size, S i) → (∃ i < graph.size, ¬ S i) → ∃ e ∈ used, S e.1 ∧ ¬ S e.2

def graphOf (nodes : List α) (edge : α → α → Bool) : Graph :=
  (nodes.map fun a => (nodes.zipIdx.filter (edge a ·.1)).map (·.2)).toArray

theorem exists_cycle [BEq α] [LawfulBEq α] {nodes path : List α} {edge : α → α → Bool} (distinct : nodes.Nodup)
    (all : path.Perm nodes) (legal : ∀ e ∈ links path, edge e.1 e.2) : ∃ used, Cycle (graphOf nodes edge) used := by
  have size : (graphOf nodes edge).size = nodes.length := by simp [graphOf]
  have found {a} (mem : a ∈ path) : nodes[nodes.idxOf a]? = some a := by
    simp [List.idxOf_lt_length_of_mem (all.mem_iff.1 mem)]
  have numbers {l : List α} (same : l.Perm path) : (l.map nodes.idxOf).Nodup :=
    List.pairwise_map.2 <| ((same.trans all).nodup_iff.2 distinct).imp_of_mem fun ha hb differ h =>
      differ (Option.some.inj (by rw [← found (same.mem_iff.1 ha), h, found (same.mem_iff.1 hb)]))
  have rotated : (path.tail ++ path.take 1).Perm path := by cases path <;> simp
  refine ⟨(links path).map (Prod.map nodes.idxOf nodes.idxOf), List.forall_mem_map.2 fun ⟨a, b⟩ mem =>
    ?_, ?_, ?_, fun S inside outside => ?_⟩
  · have first := found (List.of_mem_zip mem).1
    have second := found (rotated.mem_iff.1 (List.of_mem_zip mem).2)
    refine ⟨List.mem_flatMap.2 ⟨nodes.idxOf a, List.mem_range.2 (size ▸ (List.getElem?_eq_some_iff.1 first).1),
      List.mem_map_of_mem ?_⟩,
      size ▸ (List.getElem?_eq_some_iff.1 second).1⟩
    simpa [graphOf, first, List.mem_zipIdx_iff_getElem?, second] using legal _ mem
  · simpa [Function.comp_def] using numbers (l :=
      (links path).map (·.1)) (.of_eq (List.map_fst_zip (by rw [rotated.length_eq]; omega)))
  · simpa [Function.comp_def] using numbers (l :=
      (links path).map (·.2)) (.trans (.of_eq (List.map_snd_zip (by rw [rotated.length_eq]; omega))) rotated)
  · have node (S : Nat → Prop) : (∃ i < (graphOf nodes edge).size, S i) → ∃ a ∈ path, S (nodes.idxOf a) :=
      fun ⟨i, hi, h⟩ =>
      ⟨nodes[i]'(size ▸ hi), all.mem_iff.2 (List.getElem_mem _), by rwa [distinct.idxOf_getElem]⟩
    obtain ⟨e, mem, h⟩ := exists_exit (node S inside) (node _ outside)
    exact ⟨_, List.mem_map_of_mem mem, h⟩

section
variable (X B) [Regular X]

def moveGraph : Graph := graphOf (cells B) fun x y => Attacks X B x y

/-- The hub is node 0. -/
def hubGraph : Graph := graphOf (none :: (cells B).map some) fun
  | some x, some y => Attacks X B x y
  | none, none => (cells B).isEmpty
  | _, _ => true

variable {X B}

theorem ClosedTour.cycle : ClosedTour X B → ∃ used, Cycle (moveGraph X B) used
  | ⟨a :: l, all, _, legal⟩ => exists_cycle nodup_cells all fun e mem => decide_eq_true <| legal e <| by
    have := List.zip_append (l₁ := a :: l) (r₁ := [a]) (l₂ := l ++ [a]) (r₂ := []) (by simp)
    simp_all [links]

theorem OpenTour.cycle : OpenTour X B → ∃ used, Cycle (hubGraph X B) used
  | ⟨path, all, legal⟩ => by
    refine exists_cycle (by simpa [List.Nodup, List.pairwise_map] using nodup_cells) ((all.map some).cons none) ?_
    obtain _ | ⟨a, l⟩ := path
    · simp [links, all.nil_eq.symm]
    refine List.forall_mem_cons.2 ⟨rfl, ?_⟩
    clear all
    induction l generalizing a with
    | nil => exact List.forall_mem_cons.2 ⟨rfl, nofun⟩
    | cons b l ih =>
      obtain ⟨first, later⟩ := List.forall_mem_cons.1 legal
      exact List.forall_mem_cons.2 ⟨decide_eq_true first, ih b later⟩

end

variable {graph : Graph}

/-- The nodes with the label 0 are removed. The others fall into more parts than a cycle could leave toward those. -/
theorem no_cycle_by_separator (labels : List Nat) (parts : Nat)
    (check : let label i := labels.getD i 0
      2 ≤ parts ∧ ((List.range graph.size).filter (label · = 0)).length < parts ∧
      (∀ part ∈ List.range' 1 parts, ∃ i < graph.size, label i = part) ∧
      ∀ e ∈ graph.edges, label e.1 = 0 ∨ label e.2 = 0 ∨ label e.1 = label e.2) : ¬ ∃ used, Cycle graph used := by
  rintro ⟨used, cycle⟩
  extract_lets label at check
  clear_value label
  obtain ⟨several, few, occurs, apart⟩ := check
  let exits := used.filter (label ·.2 = 0)
  have each : List.range' 1 parts ⊆ exits.map (label ·.1) := fun part mem => by
    have := List.mem_range'_1.1 mem
    obtain ⟨i, hi, other⟩ := occurs (if part = 1 then 2 else 1) (List.mem_range'_1.2 (by split <;> omega))
    obtain ⟨e, mem, inside, outside⟩ :=
      cycle.exits (label · = part) (occurs part mem) ⟨i, hi, by split at other <;> omega⟩
    have := apart e (cycle.edges e mem).1
    exact List.mem_map.2 ⟨e, List.mem_filter.2 ⟨mem, decide_eq_true (by omega)⟩, inside⟩
  have removed : exits.map (·.2) ⊆ (List.range graph.size).filter (label · = 0) := List.forall_mem_map.2 fun e mem =>
    List.mem_filter.2 ⟨List.mem_range.2 (cycle.edges e (List.mem_filter.1 mem).1).2, (List.mem_filter.1 mem).2⟩
  have first := (List.nodup_range' (s := 1) (n := parts)).length_le_of_subset each
  have second := (cycle.enters.sublist (List.filter_sublist.map _)).length_le_of_subset removed
  simp only [List.length_map, List.length_range', exits] at first second
  omega

/-- A variable for each edge: no two share a start or an end, and each cut is crossed in both directions. -/
def cycleCover (graph : Graph) (cuts : List (List Nat)) : List Clause :=
  let edges := graph.edges.zipIdx
  (edges.flatMap fun (e, i) => (edges.filter fun (f, j) => i < j ∧ e ≠ f ∧ (e.1 = f.1 ∨ e.2 = f.2)).map fun (_, j) =>
    [(i, false), (j, false)]) ++
    ((List.range graph.size).map ([·]) ++ cuts).flatMap fun cut =>
      if (∃ i < graph.size, i ∈ cut) ∧ ∃ i < graph.size, i ∉ cut then
        [(edges.filter fun (e, _) => e.1 ∈ cut ∧ e.2 ∉ cut).map (·.2, true),
          (edges.filter fun (e, _) => e.1 ∉ cut ∧ e.2 ∈ cut).map (·.2, true)]
      else []

theorem eq_of_nodup_map {β : Type} {f : α → β} {l : List α} {a b : α} (h : (l.map f).Nodup) (ha : a ∈ l) (hb : b ∈ l)
    (same : f a = f b) : a = b := by
  induction l <;> grind

theorem no_cycle_by_refutation (cuts : List (List Nat)) (proof : String)
    (check : refutes proof (cycleCover graph cuts)) :
    ¬ ∃ used, Cycle graph used := by
  rintro ⟨used, cycle⟩
  refine not_satisfies check (fun i => graph.edges[i]?.any (· ∈ used)) (List.forall_mem_append.2 ⟨?_, ?_⟩)
  · simp only [List.forall_mem_flatMap, List.forall_mem_map, List.mem_filter, List.mem_zipIdx_iff_getElem?]
    rintro ⟨e, i⟩ first ⟨f, j⟩ ⟨second, clash⟩
    have := eq_of_nodup_map (a := e) (b := f) cycle.leaves
    have := eq_of_nodup_map (a := e) (b := f) cycle.enters
    simp only [List.mem_cons, exists_eq_or_imp] at *
    grind
  · refine List.forall_mem_flatMap.2 fun cut _ clause mem => ?_
    obtain ⟨⟨inside, outside⟩, mem⟩ := List.mem_ite_nil_right.1 mem
    have crosses (p : Nat × Nat → Prop) [DecidablePred p] (h : ∃ e ∈ used, p e) :
        ∃ l ∈ (graph.edges.zipIdx.filter fun (e, _) => p e).map (·.2, true), graph.edges[l.1]?.any (· ∈ used) =
            l.2 := by
      obtain ⟨e, mem, holds⟩ := h
      obtain ⟨i, numbered⟩ := List.getElem?_of_mem (cycle.edges e mem).1
      exact ⟨_, List.mem_map_of_mem (a := (e, i))
        (List.mem_filter.2 ⟨List.mem_zipIdx_iff_getElem?.2 numbered, decide_eq_true holds⟩),
        by simp [numbered, mem]⟩
    obtain rfl | rfl := List.mem_cons.1 mem |>.imp_right List.mem_singleton.1
    · exact crosses _ (cycle.exits (· ∈ cut) inside outside)
    · exact crosses (fun e => e.1 ∉ cut ∧ e.2 ∈ cut)
        (by simpa using cycle.exits (· ∉ cut) outside (by simpa using inside))

end Chess
