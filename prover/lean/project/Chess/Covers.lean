import Chess.Templates
import Std.Data.HashMap

/-!
# Covers by any templates

The subset construction: after each axis, keep the least of the sets of states that some coordinate pairs leave. The
lists of states are numbered, so that a set of them is the bits of a number.
-/
namespace Chess

deriving instance Hashable for Axes, State

variable {X : Piece} {B : Board} {x y : Cell} {a b t : Int} {axis : Axis} {axes : List Axis} {sets : List Nat}

/-- No proof relies on the numbering: each use of it is checked. -/
structure Numbering where
  states : Array (List State) := #[]
  numbers : Std.HashMap (List State) Nat := {}

def Numbering.add (table : Numbering) (states : List State) : Numbering :=
  if table.numbers.contains states then table else
    ⟨table.states.push states, table.numbers.insert states table.states.size⟩

/-- Numbers all the lists of states that these lead to. -/
def Numbering.of (starts : List (List State)) : Numbering := Id.run do
  let mut table : Numbering := starts.foldl add {}
  let mut done := 0
  for _ in [0:2 ^ 24] do
    let some states := table.states[done]? | break
    let successors := states.foldr (init := [[]]) fun s later => (s.edges.map (·.2)).eraseDups.flatMap fun t =>
      later.map (t :: ·)
    table := successors.foldl add table
    done := done + 1
  return table

def Numbering.set (table : Numbering) (members : List (List State)) : Nat :=
  members.foldr (init := 0) fun states S =>
    let i := table.numbers.getD states 0
    if table.states[i]? = some states then S ||| 1 <<< i else S

variable {table : Numbering}

theorem Numbering.of_set {members : List (List State)} {i : Nat} (bit : (table.set members).testBit i) :
    ∃ states ∈ members, table.states[i]? = some states := by
  induction members with
  | nil => simp [set] at bit
  | cons states members ih =>
    rw [set, List.foldr, ← set] at bit
    grind [Nat.one_shiftLeft]

/-- What a coordinate pair does: for each number, the set that it leads to. -/
abbrev Edges := List (Nat × Nat)

def image (edges : Edges) (S : Nat) : Nat := edges.foldl (fun T (i, after) => if S.testBit i then T ||| after else T) 0

theorem of_image {edges : Edges} {S j : Nat} (bit : (image edges S).testBit j) :
    ∃ e ∈ edges, S.testBit e.1 ∧ e.2.testBit j := by
  have (T : Nat) : (edges.foldl (fun T (i, after) => if S.testBit i then T ||| after else T) T).testBit j →
      T.testBit j ∨ ∃ e ∈ edges, S.testBit e.1 ∧ e.2.testBit j := by
    clear bit
    induction edges generalizing T with
    | nil => exact .inl
    | cons e edges ih => exact fun bit => by have := ih _ bit; grind
  simpa using this 0 bit

def Numbering.edges (table : Numbering) (axis : Axis) : List Edges :=
  List.eraseDups <| axis.sources.flatMap fun a =>
    let found := table.states.toList.zipIdx.map fun (states, i) => (i, routes axis.side states a)
    axis.targets.map fun b =>
      (found.map fun (i, routes) => (i, table.set ((routes.filter (·.1 = b)).map (·.2)))).filter (·.2 != 0)

def advanceAll (pairs : List Edges) (sets : List Nat) : List Nat :=
  minimal (sets.flatMap fun S => pairs.map (image · S))

/-- Each of the sets has a member that serves the two cells. -/
def Numbering.Live (table : Numbering) (sets : List Nat) (B : Board) (x y : Cell) : Prop :=
  ∀ S ∈ sets, ∃ i states, S.testBit i ∧ table.states[i]? = some states ∧ Serves states B x y

namespace Numbering.Live

theorem above {larger : List Nat} (h : table.Live sets B x y) (each : ∀ S ∈ larger, Above sets S) :
    table.Live larger B x y :=
  fun S mem => by
    obtain ⟨T, listed, inside⟩ := each S mem
    obtain ⟨i, states, bit, rest⟩ := h T listed
    exact ⟨i, states, inside i bit, rest⟩

theorem cons (h : table.Live (advanceAll (table.edges axis) sets) B x y) (allows : axis.Allows a b) :
    table.Live sets (axis.side :: B) (a :: x) (b :: y) := fun S mem => by
  obtain ⟨j, after, bit, numbered, serves⟩ := h.above (fun _ => above_minimal) _ <| List.mem_flatMap.2 ⟨S, mem,
    List.mem_map_of_mem (List.mem_eraseDups.2 (List.mem_flatMap.2 ⟨a, allows.mem.1, List.mem_map_of_mem allows.mem.2⟩))⟩
  obtain ⟨e, listed, source, target⟩ := of_image bit
  simp only [List.mem_filter, List.map_map, List.mem_map] at listed
  obtain ⟨⟨⟨states, i⟩, listed, rfl⟩, _⟩ := listed
  obtain ⟨_, route, same⟩ := of_set target
  exact ⟨i, states, source, by simpa [List.mem_zipIdx_iff_getElem?] using listed, .cons (by grind) serves⟩

end Numbering.Live

def Numbering.accepts (table : Numbering) (sets : List Nat) : Bool :=
  let final := bits (·.all State.final) table.states.toList
  sets.all (· &&& final != 0)

theorem Numbering.Live.nil (check : table.accepts sets) : table.Live sets [] [] [] := fun S mem => by
  have bit := Nat.testBit_log2 (bne_iff_ne.1 (List.all_eq_true.1 check S mem))
  rw [Nat.testBit_and, Bool.and_eq_true, testBit_bits, Option.any_eq_true] at bit
  obtain ⟨bit, states, numbered, final⟩ := bit
  exact ⟨_, states, bit, by simpa using numbered, .nil (List.all_eq_true.1 final)⟩

/-- The sets after so many axes that are alike. Once they stay the same, they do so for good. -/
def advanceBy (pairs : List Edges) : Nat → List Nat → List Nat
  | 0, sets => sets
  | k + 1, sets =>
    let next := advanceAll pairs sets
    if next.all (isAbove sets) && sets.all (isAbove next) then sets else advanceBy pairs k next

def Numbering.Crosses (table : Numbering) (sets : List Nat) (axes : List Axis) : Prop :=
  ∀ x y, Fits axes x y → table.Live sets (axes.map (·.side)) x y

namespace Numbering.Crosses

theorem cons (h : table.Crosses (advanceAll (table.edges axis) sets) axes) : table.Crosses sets (axis :: axes) :=
  fun | _, _, .cons allows rest => (h _ _ rest).cons allows

theorem above {larger : List Nat} (h : table.Crosses sets axes) (check : larger.all (isAbove sets)) :
    table.Crosses larger axes :=
  fun x y fits => (h x y fits).above fun S mem => .of_check (List.all_eq_true.1 check S mem)

theorem nil (check : table.accepts sets) : table.Crosses sets [] := fun | _, _, .nil => .nil check

/-- Sets that lead only to sets above them serve any number of further axes. -/
theorem closed (h : table.Crosses sets axes) (check : (advanceAll (table.edges axis) sets).all (isAbove sets))
    (k : Nat) :
    table.Crosses sets (List.replicate k axis ++ axes) := by
  induction k with
  | zero => exact h
  | succ k ih => exact (ih.above check).cons

theorem run {k : Nat} (h : table.Crosses (advanceBy (table.edges axis) k sets) axes) :
    table.Crosses sets (List.replicate k axis ++ axes) := by
  induction k generalizing sets with
  | zero => exact h
  | succ k ih =>
    simp only [advanceBy] at h
    split at h
    next stable => exact h.closed (Bool.and_eq_true_iff.1 stable).1 _
    next => exact (ih h).cons

theorem crossed [Regular X] {templates : List Template}
    (h : table.Crosses [table.set (templates.flatMap (initial X))] axes)
    (short : 0 ≤ t ∧ ∀ template ∈ templates, template.length ≤ t) : Crossed X t axes := ⟨short.1, fun x y fits => by
  obtain ⟨i, states, bit, numbered, serves⟩ := h x y fits _ (.head _)
  obtain ⟨_, mem, same⟩ := of_set bit
  exact serves.short (by grind) short.2 fits.mem.1⟩

end Numbering.Crosses

/-- The least sets that some number of further axes leave, if the fuel suffices to find them. -/
def saturate (pairs : List Edges) : (fuel : Nat) → List Nat → List Nat
  | 0, sets => sets
  | fuel + 1, sets =>
    let next := advanceAll pairs sets
    if next.all (isAbove sets) then sets else saturate pairs fuel (minimal (next ++ sets))

variable (X) [Regular X] (templates : List Template)

/-- The axes come in runs: so many, and what they are. -/
def isCover (runs : List (Nat × Axis)) : Bool :=
  let starts := templates.flatMap (initial X)
  let table := Numbering.of starts
  table.accepts (runs.foldl (fun sets (k, axis) => advanceBy (table.edges axis) k sets) [table.set starts])

def isEndlessCover (axis : Axis) (first : Nat) : Bool :=
  let starts := templates.flatMap (initial X)
  let table := Numbering.of starts
  let pairs := table.edges axis
  let sets := advanceBy pairs first [table.set starts]
  let all := saturate pairs (2 ^ 24) sets
  sets.all (isAbove all) && (advanceAll pairs all).all (isAbove all) && table.accepts all

variable {X}

theorem crossed_by_cover (runs : List (Nat × Axis)) (check : (0 ≤ t ∧ ∀ template ∈ templates, template.length ≤ t) ∧
    axes = runs.flatMap (fun (k, axis) => List.replicate k axis) ∧ isCover X templates runs) : Crossed X t axes := by
  obtain ⟨short, rfl, check⟩ := check
  refine Numbering.Crosses.crossed (table := .of (templates.flatMap (initial X))) ?_ short
  simp only [isCover] at check
  generalize [Numbering.set _ _] = sets at *
  induction runs generalizing sets with
  | nil => exact .nil check
  | cons run runs ih => exact (ih _ check).run

theorem crossed_by_endless_cover (axis : Axis) (first : Nat)
    (check : (0 ≤ t ∧ ∀ template ∈ templates, template.length ≤ t) ∧ isEndlessCover X templates axis first)
    (k : Nat) (late : first ≤ k) : Crossed X t (List.replicate k axis) := by
  simp only [isEndlessCover, Bool.and_eq_true] at check
  obtain ⟨short, ⟨starts, closed⟩, accepts⟩ := check
  obtain ⟨k, rfl⟩ := Nat.exists_eq_add_of_le late
  simpa using (((Numbering.Crosses.nil accepts).closed closed k).above starts).run.crossed short

end Chess
