import Chess.Refutations
import Chess.Witnesses

/-! # There is no better placement: a formula that each would satisfy is refuted -/
namespace Chess

open Extended

variable {X : Piece} {B : Board} {A : List Cell} {m : Nat}

/-- The variable that says that a piece stands on cell number `i`. -/
def placed (i : Nat) : Nat := 2 * i

/-- The variable that says that more than `j` pieces stand on the first `i` cells, for `j ≤ m`. -/
def counted (m i j : Nat) : Nat := 2 * (j + (m + 1) * i) + 1

/-- The sequential counter. -/
def counter (cells m : Nat) : List Clause := (List.range (m + 1)).flatMap fun j =>
  [(counted m 0 j, false)] :: (List.range cells).flatMap fun i =>
    [(counted m i j, false), (counted m (i + 1) j, true)] ::
    [(counted m (i + 1) j, false), (counted m i j, true), (placed i, true)] ::
    if j = 0 then [[(placed i, false), (counted m (i + 1) j, true)]] else
      [[(placed i, false), (counted m i (j - 1), false), (counted m (i + 1) j, true)],
       [(counted m (i + 1) j, false), (counted m i (j - 1), true)]]

/-- The values that a placement gives the variables. -/
def values (B : Board) (A : List Cell) (m v : Nat) : Bool :=
  if v % 2 = 0 then (cells B)[v / 2]?.any (· ∈ A) else
    v / 2 % (m + 1) < ((cells B).take (v / 2 / (m + 1))).countP (· ∈ A)

theorem values_placed (i : Nat) : values B A m (placed i) = (cells B)[i]?.any (· ∈ A) := by simp [values, placed]

theorem values_counted {i j : Nat} (h : j ≤ m) :
    values B A m (counted m i j) = decide (j < ((cells B).take i).countP (· ∈ A)) := by
  rw [values, if_neg (by simp [counted]), show counted m i j / 2 = j + (m + 1) * i by unfold counted; omega,
    Nat.add_mul_mod_self_left, Nat.add_mul_div_left _ _ m.succ_pos, Nat.mod_eq_of_lt (by omega),
      Nat.div_eq_of_lt (by omega), Nat.zero_add]

theorem satisfies_counter : Satisfies (values B A m) (counter (cells B).length m) := by
  simp only [Satisfies, counter, List.forall_mem_flatMap, List.forall_mem_cons, List.mem_range]
  intro j small
  have now := fun i => @values_counted B A m i j (by omega)
  have before := fun i => @values_counted B A m i (j - 1) (by omega)
  refine ⟨by simp [now], fun i hi => ?_⟩
  have next : ((cells B).take (i + 1)).countP (· ∈ A) = ((cells B).take i).countP (· ∈ A) + if (cells B)[i] ∈ A then
      1 else 0 := by
    rw [List.take_succ_eq_append_getElem hi, List.countP_append, List.countP_singleton]; simp
  have here : values B A m (placed i) = decide ((cells B)[i] ∈ A) := by simp [values_placed, hi]
  have := now i; have := now (i + 1); have := before i
  clear now before
  generalize ((cells B).take i).countP _ = c, ((cells B).take (i + 1)).countP _ = d, values B A m = f at *
  split <;> simp only [List.mem_cons, forall_eq_or_imp, exists_eq_or_imp] <;> grind

theorem values_total (h : A.Sublist (cells B)) :
    values B A m (counted m (cells B).length m) = decide (m < A.length) := by
  rw [values_counted (Nat.le_refl m), List.take_length, List.countP_eq_length_filter,
    ((List.perm_ext_iff_of_nodup (nodup_cells.filter _) (nodup_cells.sublist h)).2
      (by simpa using fun _ => h.mem)).length_eq]

variable (X B) [Regular X]

/-- At most `m` pieces occupy or attack each cell. -/
def dominating (m : Nat) : List Clause :=
  let numbered := (cells B).zipIdx
  [(counted m (cells B).length m, false)] :: counter (cells B).length m ++
    (cells B).map fun y => (numbered.filter fun (x, _) => x = y ∨ Attacks X B x y).map fun (_, i) => (placed i, true)

/-- More than `m` pieces stand on the board, and none attacks another. -/
def independent (m : Nat) : List Clause :=
  let numbered := (cells B).zipIdx
  [(counted m (cells B).length m, true)] :: counter (cells B).length m ++ numbered.flatMap fun (x, i) =>
    (numbered.filter fun (y, j) => i < j ∧ (Attacks X B x y ∨ Attacks X B y x)).map fun (_, j) =>
      [(placed i, false), (placed j, false)]

variable {X B}

theorem domination_by_refutation (m : Nat) (proof : String) (check : refutes proof (dominating X B m)) :
    (m + 1 : Int) ≤ domination X B := le_of_not_le fun h => by
  obtain ⟨A, inside, dominates, few⟩ := domination_le.1 h
  refine not_satisfies check (values B A m) (List.forall_mem_append.2
    ⟨List.forall_mem_cons.2 ⟨by simp [values_total inside]; omega, satisfies_counter⟩, List.forall_mem_map.2 fun y hy =>
      ?_⟩)
  obtain ⟨x, mem, reaches⟩ : ∃ x ∈ A, x = y ∨ Attacks X B x y := by have := dominates y hy; grind
  obtain ⟨i, numbered⟩ := List.getElem?_of_mem (inside.mem mem)
  exact ⟨_, List.mem_map_of_mem (a := (x, i))
    (List.mem_filter.2 ⟨List.mem_zipIdx_iff_getElem?.2 numbered, decide_eq_true reaches⟩),
    by simp [values_placed, numbered, mem]⟩

theorem independence_by_refutation (m : Nat) (proof : String) (check : refutes proof (independent X B m)) :
    independence X B ≤ (m : Int) := independence_le.2 fun A inside apart => Int.not_lt.1 fun many => by
  refine not_satisfies check (values B A m) (List.forall_mem_append.2
    ⟨List.forall_mem_cons.2 ⟨by simp [values_total inside]; omega, satisfies_counter⟩, ?_⟩)
  simp only [List.forall_mem_flatMap, List.forall_mem_map, List.mem_filter, List.mem_zipIdx_iff_getElem?]
  rintro ⟨x, i⟩ first ⟨y, j⟩ ⟨second, attack⟩
  have := apart x; have := apart y
  simp_all [values_placed]
  grind

end Chess
