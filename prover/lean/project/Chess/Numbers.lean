import Chess.Spec

/-! # Integers with infinity, `least`, and the tactic `arithmetic` -/
namespace Chess
namespace Extended

variable {a b c : Extended} {s t : Int}

instance : DecidableLE Extended
  | .finite a, .finite b => inferInstanceAs (Decidable (a ≤ b))
  | ∞, .finite _ => isFalse id
  | .finite _, ∞ | ∞, ∞ => isTrue trivial

instance : DecidableLT Extended := fun a b => inferInstanceAs (Decidable (¬ b ≤ a))

set_option warning.simp.varHead false in
@[simp] theorem ofNat_eq (n : Nat) : (no_index (OfNat.ofNat n) : Extended) = finite (OfNat.ofNat n) := rfl
@[simp] theorem finite_le_finite : finite s ≤ finite t ↔ s ≤ t := .rfl
@[simp] theorem le_infinite : a ≤ ∞ := by cases a <;> trivial
@[simp] theorem not_infinite_le : ¬ ∞ ≤ finite t := id
@[simp] theorem finite_add : finite s + finite t = finite (s + t) := rfl
@[simp] theorem infinite_add : ∞ + a = ∞ := rfl
@[simp] theorem add_infinite : a + ∞ = ∞ := by cases a <;> rfl
@[simp] theorem finite_mul : finite s * finite t = finite (s * t) := rfl
@[simp] theorem infinite_mul : ∞ * a = ∞ := rfl
@[simp] theorem mul_infinite : a * ∞ = ∞ := by cases a <;> rfl
@[simp] theorem finite_min : min (finite s) (finite t) = finite (min s t) := rfl
@[simp] theorem infinite_min : min ∞ a = a := by cases a <;> rfl
@[simp] theorem min_infinite : min a ∞ = a := by cases a <;> rfl
@[simp] theorem finite_max : max (finite s) (finite t) = finite (max s t) := rfl
@[simp] theorem infinite_max : max ∞ a = ∞ := rfl
@[simp] theorem max_infinite : max a ∞ = ∞ := by cases a <;> rfl

theorem le_refl (a : Extended) : a ≤ a := by cases a <;> simp
theorem le_trans (h : a ≤ b) (h' : b ≤ c) : a ≤ c := by cases a <;> cases b <;> cases c <;> simp_all <;> omega
theorem le_antisymm (h : a ≤ b) (h' : b ≤ a) : a = b := by cases a <;> cases b <;> simp_all <;> omega
theorem max_le : max a b ≤ c ↔ a ≤ c ∧ b ≤ c := by cases a <;> cases b <;> cases c <;> simp <;> omega
theorem min_le : min a b ≤ c ↔ a ≤ c ∨ b ≤ c := by cases a <;> cases b <;> cases c <;> simp <;> omega

/-- The usual way to prove a bound: each finite bound on `b` is one on `a`. -/
theorem le_of_bounds (h : ∀ t : Int, b ≤ t → a ≤ t) : a ≤ b := by
  cases b with
  | finite t => exact h t (le_refl _)
  | infinite => simp

theorem le_add_of_bounds (h : ∀ t : Int, b ≤ t → a ≤ (t + s : Int)) : a ≤ b + s := by
  cases b with
  | finite t => exact h t (le_refl _)
  | infinite => simp

theorem le_of_not_le (h : ¬ a ≤ (t - 1 : Int)) : t ≤ a := by cases a <;> simp_all <;> omega

/-! For `arithmetic`, a number is taken apart into whether it is finite, and its value if so. -/

def Finite (a : Extended) : Prop := a ≠ ∞
instance : Decidable a.Finite := inferInstanceAs (Decidable (a ≠ ∞))

def value : Extended → Int
  | finite z => z
  | ∞ => 0

theorem le_iff : a ≤ b ↔ (b.Finite → a.Finite ∧ a.value ≤ b.value) := by cases a <;> cases b <;> simp [Finite, value]
theorem lt_iff : a < b ↔ ¬ b ≤ a := .rfl
theorem eq_iff : a = b ↔ a ≤ b ∧ b ≤ a := ⟨fun h => h ▸ ⟨le_refl a, le_refl a⟩, fun h => le_antisymm h.1 h.2⟩
theorem finite_parts : (finite t).Finite ∧ (finite t).value = t := by simp [Finite, value]
theorem infinite_parts : ¬ (∞).Finite := by simp [Finite]

theorem add_parts : ((a + b).Finite ↔ a.Finite ∧ b.Finite) ∧
    (a + b).value = if a.Finite ∧ b.Finite then a.value + b.value else 0 := by
  cases a <;> cases b <;> simp [Finite, value]

theorem mul_parts : ((a * b).Finite ↔ a.Finite ∧ b.Finite) ∧ (a * b).value = a.value * b.value := by
  cases a <;> cases b <;> simp [Finite, value]

theorem min_parts : ((min a b).Finite ↔ a.Finite ∨ b.Finite) ∧
    (min a b).value = if a.Finite then if b.Finite then min a.value b.value else a.value else b.value := by
  cases a <;> cases b <;> simp [Finite, value]

theorem max_parts : ((max a b).Finite ↔ a.Finite ∧ b.Finite) ∧
    (max a b).value = if a.Finite ∧ b.Finite then max a.value b.value else 0 := by
  cases a <;> cases b <;> simp [Finite, value]

theorem ite_parts {p : Prop} [Decidable p] : ((if p then a else b).Finite ↔ p ∧ a.Finite ∨ ¬ p ∧ b.Finite) ∧
    (if p then a else b).value = if p then a.value else b.value := by
  split <;> simp [*]

end Extended

open Extended

@[simp] theorem mem_range {a b z : Int} : z ∈ range a b ↔ a ≤ z ∧ z ≤ b := by
  simp only [range, List.mem_map, List.mem_range]
  exact ⟨by omega, fun _ => ⟨(z - a).toNat, by omega⟩⟩

theorem abs_eq (a : Int) : abs a = max a (-a) := by unfold abs; omega

/-- Linear arithmetic on integers with infinity. Each quantity is an unknown. -/
macro "arithmetic" : tactic => `(tactic| (
  try simp only [ge_iff_le, gt_iff_lt, ne_eq, Extended.eq_iff, Extended.lt_iff, Extended.le_iff, Extended.ofNat_eq,
    finite_parts, infinite_parts, add_parts, mul_parts, min_parts, max_parts, ite_parts, mem_range, abs_eq, ceilDiv,
    true_and, and_true, true_implies, false_implies, ite_true] at *
  all_goals first | omega | grind (splits := 200)))

variable {α : Type} {s : List α} {f : α → Extended} {t : Int} {p : Int → Prop}

theorem maximum_le : maximum s f ≤ t ↔ 0 ≤ t ∧ ∀ x ∈ s, f x ≤ t := by
  induction s <;> simp_all [maximum, max_le] <;> grind

theorem minimum_le : minimum s f ≤ t ↔ ∃ x ∈ s, f x ≤ t := by
  induction s <;> simp_all [minimum, min_le]

theorem least_eq (holds : p t) (first : ∀ s, p s → t ≤ s) : least p = t := by
  have h : ∃ t, p t ∧ ∀ s, p s → t ≤ s := ⟨t, holds, first⟩
  rw [least, dif_pos h, Int.le_antisymm (h.choose_spec.2 t holds) (first _ h.choose_spec.1)]

theorem least_eq_infinite (never : ∀ t, ¬ p t) : least p = ∞ := dif_neg fun ⟨t, h, _⟩ => never t h

theorem le_least (first : ∀ s, p s → t ≤ s) : t ≤ least p := by
  unfold least
  split
  next h => exact first _ h.choose_spec.1
  next => exact le_infinite

theorem exists_least {low : Int} (bounded : ∀ s, p s → low ≤ s) (holds : p t) : ∃ t, p t ∧ ∀ s, p s → t ≤ s := by
  induction h : (t - low).toNat using Nat.strongRecOn generalizing t with
  | ind n ih =>
    by_cases earlier : ∃ s, p s ∧ s < t
    · obtain ⟨s, hs, _⟩ := earlier
      exact ih _ (by have := bounded s hs; omega) hs rfl
    · exact ⟨t, holds, by grind⟩

theorem least_le {low : Int} (bounded : ∀ s, p s → low ≤ s) : least p ≤ t ↔ ∃ s, p s ∧ s ≤ t := by
  by_cases h : ∃ s, p s
  · obtain ⟨m, holds, first⟩ := exists_least bounded h.choose_spec
    rw [least_eq holds first, finite_le_finite]
    grind
  · rw [least_eq_infinite (by grind)]
    simp_all

@[simp] theorem sum_nil {g : α → Int} : sum [] g = 0 := rfl
@[simp] theorem sum_cons {g : α → Int} {a : α} : sum (a :: s) g = g a + sum s g := rfl

end Chess
