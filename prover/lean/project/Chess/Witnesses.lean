import Chess.Sweep

/-! # Paths, placements and tours that are written out -/
namespace Chess

open Extended

variable {X : Piece} {B : Board} {x y : Cell} {A : List Cell} {t : Int}

instance [Regular X] : Decidable (Dominates X B A) := by unfold Dominates; infer_instance
instance [Regular X] : Decidable (Independent X B A) := by unfold Independent; infer_instance
instance [Regular X] : Decidable (Legal X B A) := by unfold Legal; infer_instance

/-- Cells from the text `0,0 1,2 2,4`, which Lean reads far faster than a long list. No proof relies on how. -/
def parseCells (text : String) : List Cell :=
  (((text.replace "\n" " ").splitOn " ").filter (· != "")).map fun x => (x.splitOn ",").map fun a => a.toInt?.getD 0

/-! ## Paths -/

/-- Where a move leads if it is made so many times. -/
def after (x v : List Int) (times : Nat) : Cell := vector x.length fun i => x⟦i⟧ + times * v⟦i⟧

variable (X B) in
/-- Each move comes with how often it is made. It runs along a line, so it stays on the board if it ends there. -/
def walks [Regular X] (y : Cell) : Cell → List (Nat × List Int) → Bool
  | x, [] => x = y
  | x, (times, v) :: rest => Attacks X B x (after x v 1) && after x v times ∈ cells B && walks y (after x v times) rest

theorem within_after {v : List Int} (first : Attacks X B x (after x v 1)) (times : Nat)
    (last : after x v times ∈ cells B) :
    Within X B times x (after x v times) := by
  have hx := first.1
  induction times with
  | zero => exact Within.zero_iff.2 (eq_of_entries (by simp [after]) (by grind [after]))
  | succ times ih =>
    have before : after x v times ∈ cells B := by
      rw [mem_cells] at *
      refine ⟨by simp [after, hx.1], fun i hi => ?_⟩
      have := hx.2 i hi; have := last.2 i hi
      have := @Int.mul_nonneg times v⟦i⟧; have := @Int.mul_nonpos_of_nonneg_of_nonpos times v⟦i⟧
      grind [after]
    refine (ih before).trans (.step before last fun _ => ?_)
    have : displacement (after x v times) (after x v (times + 1)) = displacement x (after x v 1) :=
      eq_of_entries (by simp [after]) (by grind [after])
    exact this ▸ first.2.2.2

theorem distance_by_path [Regular X] (path : List (Nat × List Int))
    (check : walks X B y x path ∧ (path.map (·.1)).sum ≤ t) :
    distance X B x y ≤ t := by
  refine distance_le.2 (.mono ?_ check.2)
  replace check := check.1
  induction path generalizing x with
  | nil => exact Within.zero_iff.2 (by simpa [walks] using check)
  | cons move path ih =>
    simp only [walks, Bool.and_eq_true, decide_eq_true_eq] at check
    exact (within_after check.1.1 _ check.1.2).trans (ih check.2)

/-! ## Placements -/

theorem domination_le : domination X B ≤ t ↔ ∃ A : List Cell, A.Sublist (cells B) ∧ Dominates X B A ∧ A.length ≤ t := by
  rw [domination, least_le (low := 0) (by omega)]
  exact ⟨by grind, fun h => ⟨t, h, Int.le_refl t⟩⟩

theorem independence_le : independence X B ≤ t ↔ ∀ A :
    List Cell, A.Sublist (cells B) → Independent X B A → A.length ≤ t := by
  rw [independence, least_le (low := 0) fun _ h => h [] (by simp) nofun]
  exact ⟨by grind, fun h => ⟨t, h, Int.le_refl t⟩⟩

variable (X B) in
theorem domination_nonneg : 0 ≤ domination X B := le_of_bounds fun _ h => by have := domination_le.1 h; simp; omega

variable (X B) in
theorem independence_nonneg : 0 ≤ independence X B := le_of_bounds fun _ h => independence_le.1 h [] (by simp) nofun

theorem domination_by_placement (A : List Cell) (check : A.isSublist (cells B) ∧ Dominates X B A ∧ A.length ≤ t) :
    domination X B ≤ t := domination_le.2 ⟨A, List.isSublist_iff_sublist.1 check.1, check.2⟩

theorem independence_by_placement (A : List Cell) (check : A.isSublist (cells B) ∧ Independent X B A ∧ t ≤ A.length) :
    t ≤ independence X B := le_of_bounds fun _ h =>
  Int.le_trans check.2.2 (independence_le.1 h A (List.isSublist_iff_sublist.1 check.1) check.2.1)

/-! ## Tours -/

/-- The set of the listed cells, if they are on the board and distinct. -/
def marked (B : Board) (path : List Cell) : Option Nat :=
  path.foldr (init := some 0) fun x later =>
    later.bind fun S => if x ∈ cells B ∧ ¬ Has B S x then some (S ||| 1 <<< index B x) else none

theorem of_marked {S : Nat} (h : marked B A = some S) :
    A.Nodup ∧ (∀ x ∈ A, x ∈ cells B) ∧ ∀ x ∈ cells B, Has B S x ↔ x ∈ A := by
  induction A generalizing S with
  | nil => cases h; simp [Has]
  | cons y A ih =>
    obtain ⟨T, later, h⟩ := Option.bind_eq_some_iff.1 h
    obtain ⟨⟨hy, new⟩, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 h
    have := ih later
    have := fun x hx => @index_inj B y x hy hx
    simp only [Has, Nat.testBit_or, Nat.one_shiftLeft, Nat.testBit_two_pow] at *
    grind

theorem perm_of_marked (h : marked B A = some (ones (size B))) : A.Perm (cells B) := by
  obtain ⟨distinct, inside, all⟩ := of_marked h
  exact (List.perm_ext_iff_of_nodup distinct nodup_cells).2 fun x => ⟨inside x, fun hx => (all x hx).1 (has_full hx)⟩

theorem openTour_by_path (path : List Cell) (check : marked B path = some (ones (size B)) ∧ Legal X B path) :
    OpenTour X B := ⟨path, perm_of_marked check.1, check.2⟩

theorem closedTour_by_path (path : List Cell)
    (check : marked B path = some (ones (size B)) ∧ 3 ≤ path.length ∧ Legal X B (path ++ path.take 1)) :
    ClosedTour X B := ⟨path, perm_of_marked check.1, check.2⟩

end Chess
