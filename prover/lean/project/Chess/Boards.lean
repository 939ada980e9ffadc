import Chess.Numbers

/-! # Cells and displacements, by their coordinates -/
namespace Chess

/-- An entry of a vector, counting from 0. It is 0 past the end. -/
def entry (x : List Int) (i : Nat) : Int := x.getD i 0

notation:max x:max "⟦" i "⟧" => entry x i

/-- The vector with these entries. -/
def vector (k : Nat) (f : Nat → Int) : List Int := (List.range k).map f

variable {B : Board} {x y v w : List Int} {a b n k : Int} {i m : Nat} {f : Nat → Int}

@[simp] theorem entry_zero : (a :: x)⟦0⟧ = a := rfl
@[simp] theorem entry_succ : (a :: x)⟦i + 1⟧ = x⟦i⟧ := rfl
@[simp] theorem entry_nil : ([])⟦i⟧ = 0 := rfl
@[simp] theorem length_vector : (vector m f).length = m := by simp [vector]
@[simp] theorem length_cube : (cube n k).length = k.toNat := by simp [cube]
@[simp] theorem length_displacement : (displacement x y).length = min x.length y.length := by simp [displacement]
@[simp] theorem displacement_nil : displacement [] y = [] := rfl
@[simp] theorem displacement_cons : displacement (a :: x) (b :: y) = (b - a) :: displacement x y := rfl

theorem entry_eq (h : i < x.length) : x⟦i⟧ = x[i] := by simp [entry, h]
theorem entry_vector (h : i < m) : (vector m f)⟦i⟧ = f i := by simp [entry, vector, h]
theorem entry_cube (h : i < k.toNat) : (cube n k)⟦i⟧ = n := by simp [entry, cube, h]
theorem entry_map {g : Int → Int} (h : i < x.length) : (x.map g)⟦i⟧ = g x⟦i⟧ := by simp [entry, h]

theorem entry_displacement (hx : i < x.length) (hy : i < y.length) : (displacement x y)⟦i⟧ = y⟦i⟧ - x⟦i⟧ := by
  simp [entry, displacement, hx, hy, List.getElem?_zipWith]

attribute [grind =] length_vector length_cube length_displacement entry_vector entry_cube entry_map entry_displacement

theorem eq_of_entries (length : x.length = y.length) (h : ∀ i < x.length, x⟦i⟧ = y⟦i⟧) : x = y :=
  List.ext_getElem length fun i hx hy => by rw [← entry_eq hx, ← entry_eq hy, h i hx]

theorem all_entries {p : Int → Prop} : (∀ a ∈ x, p a) ↔ ∀ i < x.length, p x⟦i⟧ := by
  simp +contextual [List.forall_mem_iff_forall_getElem, entry_eq]

/-- A vector may be chosen one entry at a time. -/
theorem exists_vector (k : Nat) {p : Nat → Int → Prop} (h : ∀ i < k, ∃ a, p i a) :
    ∃ x : List Int, x.length = k ∧ ∀ i < k, p i x⟦i⟧ :=
  ⟨vector k fun i => if hi : i < k then (h i hi).choose else 0, length_vector, fun i hi => by
    rw [entry_vector hi, dif_pos hi]; exact (h i hi).choose_spec⟩

@[simp] theorem mem_cells_nil : x ∈ cells [] ↔ x = [] := by simp [cells]

theorem mem_cells_cons : x ∈ cells (n :: B) ↔ ∃ a rest, x = a :: rest ∧ (0 ≤ a ∧ a < n) ∧ rest ∈ cells B := by
  simp only [cells, List.mem_flatMap, List.mem_map, mem_range]
  grind

@[simp] theorem cons_mem_cells : a :: x ∈ cells (n :: B) ↔ (0 ≤ a ∧ a < n) ∧ x ∈ cells B := by
  rw [mem_cells_cons]; grind

@[simp] theorem nil_mem_cells : [] ∉ cells (n :: B) := by simp [mem_cells_cons]

theorem mem_cells : x ∈ cells B ↔ x.length = B.length ∧ ∀ i < B.length, 0 ≤ x⟦i⟧ ∧ x⟦i⟧ < B⟦i⟧ := by
  induction B generalizing x with
  | nil => simp
  | cons n B ih => cases x <;> simp [ih, Nat.forall_lt_succ_left]; grind

theorem length_of_mem (h : x ∈ cells B) : x.length = B.length := (mem_cells.1 h).1

theorem mem_cube : x ∈ cells (List.replicate m n) ↔ x.length = m ∧ ∀ a ∈ x, 0 ≤ a ∧ a < n := by
  induction m generalizing x with
  | zero => simp +contextual
  | succ m ih => cases x <;> simp [List.replicate_succ, ih]; grind

theorem diag_mem (h : 0 ≤ a ∧ a < n) : diag a k ∈ cells (cube n k) := mem_cube.2 (by grind [diag])

theorem append_mem_cells {C : Board} (hx : x ∈ cells B) (hy : y ∈ cells C) : x ++ y ∈ cells (B ++ C) := by
  induction B generalizing x with
  | nil => simp_all
  | cons n B ih => cases x <;> simp_all

def isOn : Board → Cell → Bool
  | [], [] => true
  | n :: B, a :: x => 0 ≤ a && a < n && isOn B x
  | _, _ => false

/-- This does not list the board. -/
instance (priority := high) : Decidable (x ∈ cells B) :=
  decidable_of_iff (isOn B x) (by induction B generalizing x <;> cases x <;> simp [isOn, *])

theorem nodup_cells : (cells B).Nodup := by
  induction B with
  | nil => simp [cells]
  | cons n B ih =>
    simp only [cells, range, List.Nodup, List.pairwise_flatMap, List.pairwise_map]
    exact ⟨fun _ _ => ih.imp (by simp), List.pairwise_lt_range.imp (by grind)⟩

@[simp] theorem steps_nil : steps [] = [] := rfl
theorem steps_cons : steps (a :: v) = if a = 0 then steps v else a.natAbs :: steps v := by grind [steps]
theorem steps_append : steps (v ++ w) = steps v ++ steps w := by simp [steps]
theorem mem_steps : m ∈ steps v ↔ m ≠ 0 ∧ ∃ a ∈ v, a.natAbs = m := by grind [steps]
@[simp] theorem moving_nil : moving [] = 0 := rfl
theorem moving_cons : moving (a :: v) = if a = 0 then moving v else moving v + 1 := by grind [moving, steps_cons]
theorem steps_eq_nil : steps v = [] ↔ ∀ a ∈ v, a = 0 := by simp [steps]

/-- The longest step of a displacement. -/
def longest (v : List Int) : Nat := (steps v).foldr max 0

@[simp] theorem longest_nil : longest [] = 0 := rfl
theorem longest_cons : longest (a :: v) = max a.natAbs (longest v) := by grind [longest, steps_cons]
theorem longest_le : longest v ≤ m ↔ ∀ a ∈ v, a.natAbs ≤ m := by induction v <;> simp [longest_cons, Nat.max_le, *]
theorem longest_eq_zero : longest v = 0 ↔ ∀ a ∈ v, a = 0 := by simpa using @longest_le v 0

theorem longest_mem (h : longest v ≠ 0) : longest v ∈ steps v := by
  induction v <;> grind [longest_cons, steps_cons, longest_nil]

theorem longest_of_perm (h : (steps v).Perm (steps w)) : longest v = longest w :=
  h.foldr_eq' (by intros; omega) 0

theorem longest_scaled (positive : 0 < a) : longest (v.map (a * ·)) = a * longest v := by
  suffices longest (v.map (a * ·)) = a.natAbs * longest v by
    rw [this, Int.natCast_mul, Int.natAbs_of_nonneg (Int.le_of_lt positive)]
  induction v <;> simp [longest_cons, Int.natAbs_mul, Nat.mul_max_mul_left, *]

theorem stands_still (length : x.length = y.length) : longest (displacement x y) = 0 ↔ x = y := by
  rw [longest_eq_zero, all_entries]
  exact ⟨fun h => eq_of_entries length fun i hi => by have := h i; grind, by grind⟩

theorem longest_lt (hx : x ∈ cells B) (hy : y ∈ cells B) : longest (displacement x y) ≤ longest B - 1 := by
  induction B generalizing x y with
  | nil => simp_all
  | cons n B ih =>
    obtain ⟨a, x, rfl, _, hx⟩ := mem_cells_cons.1 hx
    obtain ⟨b, y, rfl, _, hy⟩ := mem_cells_cons.1 hy
    have := ih hx hy
    simp only [displacement_cons, longest_cons]
    omega

end Chess
