import Chess.Boards

/-!
# Move automata

A state is a condition on the rest of a displacement. Reading the step on one axis leaves a condition of the same form.
So a checker can go through all the moves of a piece one axis at a time, with one value for each state: see `run`.
-/
namespace Chess

/-- A condition on which axes move. -/
inductive Axes where
  | between (low high : Nat)
  | atLeast (low : Nat)
  | parity (odd : Bool)
  | all
  | notAll
  | first (moves : Bool) (rest : Axes)
  deriving DecidableEq

namespace Axes

def Holds : Axes → List Int → Prop
  | between low high, v => low ≤ moving v ∧ moving v ≤ high
  | atLeast low, v => low ≤ moving v
  | parity odd, v => moving v % 2 = 1 ↔ odd
  | all, v => 0 ∉ v
  | notAll, v => 0 ∈ v
  | first _ _, [] => False
  | first moves rest, a :: v => (a ≠ 0 ↔ moves) ∧ rest.Holds v

def final : Axes → Bool
  | between low _ | atLeast low => low == 0
  | parity odd => !odd
  | all => true
  | notAll | first _ _ => false

/-- The condition that is left after an axis that moves, or one that does not. -/
def next : Axes → Bool → Option Axes
  | between _ 0, true => none
  | between low (high + 1), true => between (low - 1) high
  | between low high, false => between low high
  | atLeast low, moves => atLeast (if moves then low - 1 else low)
  | parity odd, moves => parity (odd != moves)
  | all, moves => if moves then all else none
  | notAll, moves => if moves then notAll else atLeast 0
  | first wanted rest, moves => if wanted = moves then rest else none

theorem holds_nil (p : Axes) : p.Holds [] ↔ p.final := by cases p <;> simp [Holds, final]

theorem holds_cons (p : Axes) (a : Int) (v : List Int) :
    p.Holds (a :: v) ↔ ∃ q, p.next (a != 0) = some q ∧ q.Holds v := by
  cases moves : a != 0 <;> rcases p with ⟨_, _ | _⟩ | _ | ⟨_ | _⟩ | _ | _ | ⟨_ | _⟩ <;>
    simp_all [Holds, next, moving_cons] <;> grind

end Axes

inductive State where
  /-- These steps, on distinct axes, with any signs. -/
  | leap (left : List Nat)
  | exactly (left : List Int)
  | squares (left : Nat)
  /-- Each axis stands still or takes one of the letters. -/
  | line (letters : List Int) (axes : Axes)
  | limited (most : Nat) (rest : State)
  deriving DecidableEq

namespace State

def Accepts : State → List Int → Prop
  | leap left, v => (steps v).Perm left
  | exactly left, v => v = left
  | squares left, v => sum v (fun a => a * a) = left
  | line letters axes, v => (∀ a ∈ v, a ∈ 0 :: letters) ∧ axes.Holds v
  | limited most rest, v => rest.Accepts v ∧ longest v ≤ most

def final : State → Bool
  | leap left | exactly left => left.isEmpty
  | squares left => left == 0
  | line _ axes => axes.final
  | limited _ rest => rest.final

/-- Each step that may come next, with the state after it. -/
def edges : State → List (Int × State)
  | leap left => (0, leap left) :: (left.eraseDups.filter (· != 0)).flatMap fun (m : Nat) =>
      [((m : Int), leap (left.erase m)), (-(m : Int), leap (left.erase m))]
  | exactly [] => []
  | exactly (a :: left) => [(a, exactly left)]
  | squares left =>
    ((range (-left) left).filter fun (a : Int) => a * a ≤ left).map fun a => (a, squares (left - a * a).toNat)
  | line letters axes => (0 :: letters).filterMap fun a => (axes.next (a != 0)).map fun rest => (a, line letters rest)
  | limited most rest => (rest.edges.filter (·.1.natAbs ≤ most)).map fun edge => (edge.1, limited most edge.2)

theorem accepts_nil (s : State) : s.Accepts [] ↔ s.final := by
  induction s <;> simp_all [Accepts, final, sum, Axes.holds_nil] <;> omega

theorem natAbs_le_square (a : Int) : a.natAbs ≤ a * a := by
  have := Nat.le_mul_self a.natAbs
  rw [← Int.natAbs_mul_self]
  omega

theorem squares_nonneg (v : List Int) : 0 ≤ sum v fun a => a * a := by
  induction v with
  | nil => simp [sum]
  | cons a v ih => have := natAbs_le_square a; simp only [sum, List.map_cons, List.sum_cons] at *; omega

theorem accepts_cons (s : State) (a : Int) (v : List Int) :
    s.Accepts (a :: v) ↔ ∃ t, (a, t) ∈ s.edges ∧ t.Accepts v := by
  induction s with
  | leap left =>
    have (t : State) : (a, t) ∈ (leap left).edges ↔
        if a = 0 then t = leap left else a.natAbs ∈ left ∧ t = leap (left.erase a.natAbs) := by
      simp [edges]; grind
    by_cases a = 0 <;> simp_all [Accepts, steps_cons, List.cons_perm_iff_perm_erase, and_assoc]
  | exactly left => cases left <;> simp [Accepts, edges, and_assoc]
  | squares left =>
    have := natAbs_le_square a
    have := squares_nonneg v
    have (t : State) : (a, t) ∈ (squares left).edges ↔ a * a ≤ left ∧ t = squares (left - a * a).toNat := by
      simp [edges]; grind
    simp [this, and_assoc, Accepts, sum] at *
    omega
  | line letters axes =>
    simp only [Accepts, Axes.holds_cons, edges, List.mem_filterMap, Option.map_eq_some_iff, List.forall_mem_cons]
    constructor
    · exact fun ⟨⟨head, tail⟩, q, next, holds⟩ => ⟨line letters q, ⟨a, head, q, next, rfl⟩, tail, holds⟩
    · rintro ⟨_, ⟨_, head, q, next, ⟨⟩⟩, tail, holds⟩
      exact ⟨⟨head, tail⟩, q, next, holds⟩
  | limited most rest ih =>
    simp only [Accepts, ih, edges, longest_cons, Nat.max_le, List.mem_map, List.mem_filter, decide_eq_true_eq]
    constructor
    · exact fun ⟨⟨t, edge, accepts⟩, head, tail⟩ => ⟨limited most t, ⟨(a, t), ⟨edge, head⟩, rfl⟩, accepts, tail⟩
    · rintro ⟨_, ⟨⟨_, t⟩, ⟨edge, head⟩, ⟨⟩⟩, accepts, tail⟩
      exact ⟨⟨t, edge, accepts⟩, head, tail⟩

def reads : State → List Int → Bool
  | s, [] => s.final
  | s, a :: v => s.edges.any fun edge => edge.1 == a && edge.2.reads v

instance (s : State) (v : List Int) : Decidable (s.Accepts v) :=
  decidable_of_iff (s.reads v) (by induction v generalizing s <;> simp [reads, accepts_nil, accepts_cons, *]; grind)

end State

/-! ## Going through all moves at once -/

/-- An axis of a board, with what a step along it does to a value. -/
structure Stage (α : Type) where
  side : Int
  apply : Int → α → α

variable {α : Type} (join : α → α → α)

def merge (new : State × α) : List (State × α) → List (State × α)
  | [] => [new]
  | old :: held => if old.1 = new.1 then (old.1, join old.2 new.2) :: held else old :: merge new held

def advance (stage : Stage α) (held : List (State × α)) : List (State × α) :=
  (held.flatMap fun (s, value) =>
    (s.edges.filter (·.1.natAbs < stage.side)).map fun (a, t) => (t, stage.apply a value)).foldr (merge join) []

/-- The values that the accepted displacements lead to. Those that meet in a state are joined. -/
def run : List (Stage α) → List (State × α) → List α
  | [], held => (held.filter (·.1.final)).map (·.2)
  | stage :: stages, held => run stages (advance join stage held)

/-- The displacement fits on the board, and leads from the value to one with the property. -/
def Leads (goal : α → Prop) : List (Stage α) → List Int → α → Prop
  | [], [], value => goal value
  | stage :: stages, a :: v, value => a.natAbs < stage.side ∧ Leads goal stages v (stage.apply a value)
  | _, _, _ => False

def Stage.Distributes (stage : Stage α) : Prop :=
  ∀ a p q, stage.apply a (join p q) = join (stage.apply a p) (stage.apply a q)

variable {join} {goal : α → Prop} {stages : List (Stage α)}

theorem leads_join (splits : ∀ p q, goal (join p q) ↔ goal p ∨ goal q) (each : ∀ s ∈ stages, s.Distributes join)
    (v : List Int) (p q : α) : Leads goal stages v (join p q) ↔ Leads goal stages v p ∨ Leads goal stages v q := by
  induction stages generalizing v p q <;> cases v <;> simp_all [Leads, Stage.Distributes, and_or_left]

theorem exists_merge {good : State × α → Prop} (splits : ∀ s p q, good (s, join p q) ↔ good (s, p) ∨ good (s, q))
    (new : List (State × α)) : (∃ e ∈ new.foldr (merge join) [], good e) ↔ ∃ e ∈ new, good e := by
  have one (new) (held : List _) : (∃ e ∈ merge join new held, good e) ↔ good new ∨ ∃ e ∈ held, good e := by
    induction held with
    | nil => simp only [merge, List.mem_cons, exists_eq_or_imp]
    | cons old held ih =>
      unfold merge
      split <;> simp only [List.mem_cons, exists_eq_or_imp, splits, ih] <;> grind
  induction new <;> simp only [List.foldr, List.mem_cons, exists_eq_or_imp, *]

theorem exists_run (splits : ∀ p q, goal (join p q) ↔ goal p ∨ goal q) (each : ∀ s ∈ stages, s.Distributes join)
    (held : List (State × α)) :
    (∃ value ∈ run join stages held, goal value) ↔ ∃ e ∈ held, ∃ v, e.1.Accepts v ∧ Leads goal stages v e.2 := by
  induction stages generalizing held with
  | nil =>
    have (s : State) (value) : (∃ v, s.Accepts v ∧ Leads goal [] v value) ↔ s.final ∧ goal value :=
      ⟨fun | ⟨[], accepts, leads⟩ => ⟨s.accepts_nil.1 accepts, leads⟩, fun h => ⟨[], s.accepts_nil.2 h.1, h.2⟩⟩
    simp only [run, this, List.mem_map, List.mem_filter]
    grind
  | cons stage stages ih =>
    have later := fun s h => each s (.tail _ h)
    rw [run, ih later, advance,
      exists_merge fun s p q => by simp only [leads_join splits later, and_or_left, exists_or]]
    simp only [List.mem_flatMap, List.mem_map, List.mem_filter, decide_eq_true_eq]
    constructor
    · rintro ⟨_, ⟨e, mem, ⟨a, t⟩, ⟨edge, fits⟩, rfl⟩, v, accepts, leads⟩
      exact ⟨e, mem, a :: v, (State.accepts_cons ..).2 ⟨t, edge, accepts⟩, fits, leads⟩
    · rintro ⟨e, mem, _ | ⟨a, v⟩, accepts, leads⟩
      · exact leads.elim
      · obtain ⟨t, edge, accepts⟩ := (State.accepts_cons ..).1 accepts
        exact ⟨_, ⟨e, mem, (a, t), ⟨edge, leads.1⟩, rfl⟩, v, accepts, leads.2⟩

end Chess
