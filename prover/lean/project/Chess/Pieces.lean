import Chess.Automata
import Chess.Distance

/-! # Each piece of the specification has automata that accept exactly its moves -/
namespace Chess

open State Axes

/-- `starts L` accept all the moves whose longest step is `L`, and nothing but moves and standing still. -/
class Regular (X : Piece) where
  starts : Nat → List State
  sound {L s v} : s ∈ starts L → s.Accepts v → longest v ≠ 0 → X v
  complete {v} : X v → longest v ≠ 0 → ∃ s ∈ starts (longest v), s.Accepts v
  /-- No step is longer than this. A piece that slides has none. -/
  reach : Option Nat := none
  le_reach {v r} : reach = some r → X v → longest v ≤ r := by simp

variable {X Y : Piece} {v : List Int} {L : Nat}

@[simp] theorem union_apply : (X ∪ Y) v ↔ X v ∨ Y v := .rfl

theorem abs_le_iff {r : Int} (moves : longest v ≠ 0) : (∀ a ∈ v, abs a ≤ r) ↔ longest v ≤ r := by
  have := mem_steps.1 (longest_mem moves)
  have := longest_le.1 (Nat.le_refl (longest v))
  grind [abs]

instance [first : Regular X] [second : Regular Y] : Regular (X ∪ Y) where
  starts L := first.starts L ++ second.starts L
  sound mem accepts moves := (List.mem_append.1 mem).imp (first.sound · accepts moves) (second.sound · accepts moves)
  complete h moves := by have := (first.complete · moves); have := (second.complete · moves); grind [union_apply]
  reach := match first.reach, second.reach with | some r, some s => some (max r s) | _, _ => none
  le_reach {v r} := by have := @first.le_reach v; have := @second.le_reach v; grind [union_apply]

instance [inner : Regular X] (r : Int) : Regular (limited X r) where
  starts L := if L ≤ r then (inner.starts L).map (.limited L) else []
  sound {L s v} mem accepts moves := by
    simp only [List.mem_ite_nil_right, List.mem_map] at mem
    obtain ⟨_, s, mem, rfl⟩ := mem
    exact ⟨inner.sound mem accepts.1 moves, (abs_le_iff moves).2 (by have := accepts.2; omega)⟩
  complete {v} h moves :=
    have ⟨s, mem, accepts⟩ := inner.complete h.1 moves
    ⟨.limited (longest v) s, by simp [(abs_le_iff moves).1 h.2, mem], accepts, Nat.le_refl _⟩
  reach := r.toNat
  le_reach same h := longest_le.2 fun a mem => by have := h.2 a mem; grind [abs]

instance (vectors : List (List Int)) : Regular (moves vectors) where
  starts L := (vectors.filter (longest · = L)).map exactly
  sound := by grind [Accepts, moves]
  complete {v} h _ := ⟨exactly v, by grind [moves], rfl⟩
  reach := longest vectors.flatten
  le_reach {v r} same h := by
    cases same
    exact longest_le.2 fun a mem => longest_le.1 (Nat.le_refl _) a (List.mem_flatten.2 ⟨v, h, mem⟩)

/-- The multiple of `u` whose longest step is `L`, if there is one. -/
def multiple (u : List Int) (L : Nat) : List (List Int) :=
  if L ≠ 0 ∧ longest u ∣ L then [u.map (((L / longest u : Nat) : Int) * ·)] else []

theorem of_mem_multiple {u : List Int} (h : v ∈ multiple u L) : ∃ c > 0, v = u.map (c * ·) := by
  simp only [multiple, List.mem_ite_nil_right, List.mem_singleton] at h
  have := Nat.div_pos (Nat.le_of_dvd (by omega) h.1.2) (Nat.pos_of_dvd_of_pos h.1.2 (by omega))
  exact ⟨_, by omega, h.2⟩

theorem mem_multiple {u : List Int} {c : Int} (positive : 0 < c) (moves : longest (u.map (c * ·)) ≠ 0) :
    u.map (c * ·) ∈ multiple u (longest (u.map (c * ·))) := by
  obtain ⟨c, rfl⟩ := Int.eq_ofNat_of_zero_le (Int.le_of_lt positive)
  have scaled : longest (u.map ((c : Int) * ·)) = c * longest u := by exact_mod_cast longest_scaled positive
  rw [multiple, if_pos ⟨moves, scaled ▸ Nat.dvd_mul_left ..⟩, scaled, Nat.mul_div_cancel _ (by grind)]
  exact .head _

instance (vectors : List (List Int)) : Regular (slides vectors) where
  starts L := (vectors.flatMap (multiple · L)).map exactly
  sound mem accepts _ := by
    simp only [List.mem_map, List.mem_flatMap] at mem
    obtain ⟨_, ⟨u, listed, mem⟩, rfl⟩ := mem
    exact ⟨u, listed, accepts ▸ of_mem_multiple mem⟩
  complete := by
    rintro _ ⟨u, listed, c, positive, rfl⟩ moves
    exact ⟨exactly _, List.mem_map_of_mem (List.mem_flatMap.2 ⟨u, listed, mem_multiple positive moves⟩), rfl⟩

instance (s : List Int) : Regular (leaper s) where
  starts L := if L = longest s then [leap (steps s)] else []
  sound := by grind [Accepts, leaper]
  complete h _ := ⟨leap (steps s), by simp [longest_of_perm h], h⟩
  reach := longest s
  le_reach same h := by grind [longest_of_perm h]

instance (s : List Int) : Regular (rider s) where
  starts L := (multiple s L).map fun u => leap (steps u)
  sound mem accepts _ := by
    obtain ⟨_, listed, rfl⟩ := List.mem_map.1 mem
    obtain ⟨c, positive, rfl⟩ := of_mem_multiple listed
    exact ⟨c, positive, accepts⟩
  complete := by
    rintro v ⟨c, positive, h⟩ moves
    rw [longest_of_perm h] at *
    exact ⟨_, List.mem_map_of_mem (mem_multiple positive moves), h⟩

theorem longest_squared_le (v : List Int) : ((longest v * longest v : Nat) : Int) ≤ sum v fun a => a * a := by
  induction v with
  | nil => simp [sum]
  | cons a v ih =>
    have := @Int.natAbs_mul_self a
    simp only [sum, List.map_cons, List.sum_cons, longest_cons, Nat.max_def] at *
    split <;> omega

instance (m : Int) : Regular (euclidean m) where
  starts L := if (L * L : Nat) ≤ m then [.limited L (squares m.toNat)] else []
  sound {L s v} mem accepts _ := by
    simp only [List.mem_ite_nil_right, List.mem_singleton] at mem
    exact (mem.2 ▸ accepts).1.trans (by omega)
  complete {v} h _ := by
    have := h ▸ longest_squared_le v
    exact ⟨.limited (longest v)
      (squares m.toNat), by rw [if_pos this]; exact .head _, h.trans (by omega), Nat.le_refl _⟩
  reach := m.toNat
  le_reach {v r} same h := by
    have := h ▸ longest_squared_le v
    have := Nat.le_mul_self (longest v)
    cases same
    omega

instance : Regular K where
  starts L := if L = 1 then [line [1, -1] (atLeast 0)] else []
  sound := by grind [Accepts, K, abs]
  complete {v} h moves := by
    have := (abs_le_iff moves).1 h
    exact ⟨line [1, -1] (atLeast 0), by grind, by grind [K, abs], Nat.zero_le _⟩
  reach := some 1
  le_reach same h := longest_le.2 (by grind [K, abs])

/-- The queen's moves along the axes that one of the conditions allows. -/
@[instance_reducible] def Regular.sliding (conditions : List Axes)
    (same : ∀ v, moving v ≠ 0 → (X v ↔ Q v ∧ ∃ p ∈ conditions, p.Holds v)) : Regular X where
  starts L := conditions.map (line [L, -L])
  sound {L s v} mem accepts moves := by
    obtain ⟨p, listed, rfl⟩ := List.mem_map.1 mem
    refine (same v (by have := longest_mem moves; grind [moving])).2 ⟨?_, p, listed, accepts.2⟩
    have := accepts.1
    grind [Q, mem_steps]
  complete {v} h moves := by
    have longest := longest_mem moves
    obtain ⟨queen, p, listed, holds⟩ := (same v (by grind [moving])).1 h
    refine ⟨_, List.mem_map_of_mem listed, fun a mem => ?_, holds⟩
    have := fun h => queen _ longest a.natAbs (mem_steps.2 ⟨h, a, mem, rfl⟩)
    grind

instance : Regular Q := .sliding [atLeast 0] (by simp [Holds])
instance : Regular Rstar := .sliding [notAll] (by simp [Holds, Rstar])
instance : Regular Beven := .sliding [parity false] (by simp [Holds, Beven])
instance : Regular BS := .sliding [atLeast 2] (by simp [Holds, BS])
instance : Regular Bbar := .sliding [all] (by simp [Holds, Bbar])

/-- Where one axis may move, none need: that spares a state for standing still. -/
instance (low high : Int) : Regular (slider low high) :=
  .sliding [between (if low ≤ 1 then 0 else low.toNat) high.toNat] (by simp [Holds, slider]; grind)

instance : Regular R := .sliding [first false (atLeast 0), first true (first false (atLeast 0))] <| by
  rintro (_ | ⟨a, _ | ⟨b, v⟩⟩) <;> simp [Holds, R] <;> grind

instance : Regular B := .sliding [first true (first true (atLeast 0))] <| by
  rintro (_ | ⟨a, _ | ⟨b, v⟩⟩) <;> simp [Holds, B, moving_cons] <;> grind

/-- A pawn's moves along the axes that the condition allows. -/
@[instance_reducible] def Regular.advancing (p : Axes)
    (same : ∀ v, moving v ≠ 0 → (X v ↔ (∃ c ∈ [1, 2], ∀ a ∈ v, a = 0 ∨ a = c) ∧ p.Holds v)) : Regular X where
  starts L := if L = 1 ∨ L = 2 then [line [L] p] else []
  sound {L s v} mem accepts moves := by
    simp only [List.mem_ite_nil_right, List.mem_singleton] at mem
    obtain ⟨letters, holds⟩ := mem.2 ▸ accepts
    exact (same v (by have := longest_mem moves; grind [moving])).2 ⟨⟨L, by grind, by grind⟩, holds⟩
  complete {v} h moves := by
    have longest := longest_mem moves
    obtain ⟨⟨c, _, _⟩, holds⟩ := (same v (by grind [moving])).1 h
    have : Chess.longest v = c := by grind [mem_steps]
    exact ⟨line [c] p, by grind, by grind, holds⟩
  reach := some 2
  le_reach {v r} two h := longest_le.2 fun a mem => by
    have := same v
    have := @steps_eq_nil v
    grind [moving, List.length_eq_zero_iff]

instance : Regular P := .advancing (first false (atLeast 0)) <| by
  rintro (_ | ⟨a, v⟩) <;> simp [Holds, P] <;> grind

instance : Regular Pbar := .advancing (first false (first true (between 0 0))) <| by
  rintro (_ | ⟨a, _ | ⟨b, v⟩⟩) <;> simp [Holds, Pbar, P, moving_cons] <;> grind

/-! ## What the checkers use -/

variable {B : Board} {x y : Cell}

theorem Attacks.moves (h : Attacks X B x y) : longest (displacement x y) ≠ 0 :=
  mt (stands_still (by rw [length_of_mem h.1, length_of_mem h.2.1])).1 h.2.2.1

variable [Regular X]

theorem within_of_accepts {s : State} (mem : s ∈ Regular.starts X L) (hx : x ∈ cells B) (hy : y ∈ cells B)
    (accepts : s.Accepts (displacement x y)) : Within X B 1 x y :=
  .step hx hy fun differ =>
    Regular.sound mem accepts (mt (stands_still (by rw [length_of_mem hx, length_of_mem hy])).1 differ)

instance : Decidable (Attacks X B x y) := decidable_of_iff
  (x ∈ cells B ∧ y ∈ cells B ∧ x ≠ y ∧ ∃ s ∈ Regular.starts X (longest (displacement x y)),
    s.Accepts (displacement x y))
  ⟨fun ⟨hx, hy, differ, _, mem, accepts⟩ => ⟨hx, hy, differ,
      Regular.sound mem accepts (mt (stands_still (by rw [length_of_mem hx, length_of_mem hy])).1 differ)⟩,
    fun h => ⟨h.1, h.2.1, h.2.2.1, Regular.complete h.2.2.2 h.moves⟩⟩

variable (X B) in
/-- How long the longest step of a move on this board may be. -/
def longestStep : Nat := min (longest B - 1) ((Regular.reach X).getD (longest B))

variable (X B) in
/-- The automata for all the moves on this board. -/
def automata : List State := (List.range' 1 (longestStep X B)).flatMap (Regular.starts X)

theorem Attacks.longest_mem (h : Attacks X B x y) : longest (displacement x y) ∈ List.range' 1 (longestStep X B) := by
  have := h.moves
  have := longest_lt h.1 h.2.1
  have := fun r same => Regular.le_reach (r := r) same h.2.2.2
  cases _ : Regular.reach X <;> simp_all [longestStep] <;> omega

theorem Attacks.accepted (h : Attacks X B x y) : ∃ s ∈ automata X B, s.Accepts (displacement x y) :=
  have ⟨s, mem, accepts⟩ := Regular.complete h.2.2.2 h.moves
  ⟨s, List.mem_flatMap.2 ⟨_, h.longest_mem, mem⟩, accepts⟩

end Chess
