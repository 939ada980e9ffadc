import Std.Tactic.BVDecide.Reflect

/-! # Refutations, by Lean's own verified LRAT checker -/
namespace Chess

/-- Each literal is a variable, with the value that satisfies it. -/
abbrev Clause := List (Nat × Bool)

def Satisfies (values : Nat → Bool) (clauses : List Clause) : Prop := ∀ clause ∈ clauses, ∃ l ∈ clause, values l.1 = l.2

/-- `proof` is in the LRAT format, in which variables and clauses count from 1. -/
def refutes (proof : String) (clauses : List Clause) : Bool :=
  Std.Tactic.BVDecide.Reflect.verifyCert ⟨clauses.toArray⟩ proof

theorem not_satisfies {proof : String} {clauses : List Clause} (check : refutes proof clauses) (values : Nat → Bool) :
    ¬ Satisfies values clauses := fun h => by
  have := Std.Tactic.BVDecide.Reflect.verifyCert_correct _ _ check values
  rw [Std.Sat.CNF.eval, List.all_toArray, List.all_eq_false] at this
  obtain ⟨clause, mem, fails⟩ := this
  obtain ⟨l, listed, holds⟩ := h clause mem
  exact fails (List.any_eq_true.2 ⟨l, listed, beq_iff_eq.2 holds⟩)

end Chess
