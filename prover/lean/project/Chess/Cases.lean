import Chess.Numbers

/-! # Ranges, case by case -/
namespace Chess

open Extended

variable {α : Type} {s : List α} {q : α → Prop} {a : α} {p : Int → Prop} {low high t : Int}

theorem all_nil : ∀ x ∈ ([] : List α), q x := nofun
theorem all_cons (head : q a) (tail : ∀ x ∈ s, q x) : ∀ x ∈ a :: s, q x := List.forall_mem_cons.2 ⟨head, tail⟩

theorem all_of_list (listed : List α) (same : s = listed) (each : ∀ x ∈ listed, q x) : ∀ x ∈ s, q x := same ▸ each

theorem none_of_all (each : ∀ x ∈ s, ¬ q x) : ¬ ∃ x ∈ s, q x := fun ⟨x, mem, holds⟩ => each x mem holds

theorem product_nil {f : α → Int} : product [] f = 1 := rfl
theorem product_cons {f : α → Int} : product (a :: s) f = f a * product s f := rfl
theorem minimum_nil {f : α → Extended} : minimum [] f = ∞ := rfl
theorem minimum_cons {f : α → Extended} : minimum (a :: s) f = min (f a) (minimum s f) := rfl
theorem maximum_nil {f : α → Extended} : maximum [] f = 0 := rfl
theorem maximum_cons {f : α → Extended} : maximum (a :: s) f = max (f a) (maximum s f) := rfl
theorem total_nil : ([] : List Extended).sum = 0 := rfl

open Lean.Parser.Tactic in
/-- Writes out the sums and extremes over listed ranges, and puts in what is known. -/
macro "substitute" "[" facts:simpLemma,* "]" : tactic => `(tactic| set_option simprocs false in
  simp only [sum_nil, sum_cons, product_nil, product_cons, minimum_nil, minimum_cons, maximum_nil, maximum_cons,
    List.map_nil,
    List.map_cons, total_nil, List.sum_cons, if_true, if_false, $facts,*])

/-! The two forms of `least`: from `low` on, and from `low` to `high`. -/

theorem least_from_le (inside : t ≥ low) (holds : p t) : (least fun n => n ≥ low ∧ p n) ≤ t :=
  (least_le fun _ => And.left).2 ⟨t, ⟨inside, holds⟩, Int.le_refl t⟩

theorem least_in_le (inside : low ≤ t ∧ t ≤ high) (holds : p t) : (least fun n => n ∈ range low high ∧ p n) ≤ t :=
  (least_le fun _ h => (mem_range.1 h.1).1).2 ⟨t, ⟨mem_range.2 inside, holds⟩, Int.le_refl t⟩

theorem le_least_from {last : Int} (earlier : ∀ n ∈ range low last, ¬ p n) (next : t ≤ last + 1) :
    t ≤ least fun n => n ≥ low ∧ p n :=
  le_least fun n h => Int.not_lt.1 fun _ => earlier n (mem_range.2 (by omega)) h.2

theorem le_least_in {last : Int} (earlier : ∀ n ∈ range low last, ¬ p n) (next : t ≤ last + 1) :
    t ≤ least fun n => n ∈ range low high ∧ p n :=
  le_least fun n h => Int.not_lt.1 fun _ => earlier n (mem_range.2 (by have := mem_range.1 h.1; omega)) h.2

theorem least_infinite {inside : Int → Prop} (never : ¬ ∃ n, inside n ∧ p n) : ∞ ≤ least fun n => inside n ∧ p n :=
  least_eq_infinite (fun n h => never ⟨n, h⟩) ▸ le_refl _

end Chess
