import Chess.Pieces
import Chess.Symmetry

/-! # What holds of all the moves of a piece: that they are another's, what they measure, and their directions -/
namespace Chess

open State

/-- Each move of `X` on `k` axes has the property. If that is a piece, it has all the moves of `X`. -/
def Always (X : Piece) (k : Nat) (p : List Int → Prop) : Prop := ∀ v, v.length = k → longest v ≠ 0 → X v → p v

variable {X Y Z : Piece} {B : Board} {x y u v s : List Int} {k : Nat} {p q : List Int → Prop} {t : Int}

theorem Always.of_attacks (h : Always X B.length p) (attacks : Attacks X B x y) : p (displacement x y) :=
  h _ (by simp [length_of_mem attacks.1, length_of_mem attacks.2.1]) attacks.moves attacks.2.2.2

theorem Always.onto (h : Always X B.length Y) : Onto X B id Y B :=
  ⟨fun _ => id, fun z mem => ⟨z, mem, rfl⟩, fun _ _ attacks => .step attacks.1 attacks.2.1 fun _ =>
    h.of_attacks attacks⟩

/-- The displacements of `k` steps that a state accepts. -/
def State.words (s : State) : Nat → List (List Int)
  | 0 => if s.final then [[]] else []
  | k + 1 => s.edges.flatMap fun edge => (edge.2.words k).map (edge.1 :: ·)

theorem State.mem_words {s : State} (h : s.Accepts v) : v ∈ s.words v.length := by
  induction v generalizing s with
  | nil => simp [words, s.accepts_nil.1 h]
  | cons a v ih =>
    obtain ⟨t, edge, h⟩ := (accepts_cons ..).1 h
    exact List.mem_flatMap.2 ⟨_, edge, List.mem_map_of_mem (ih h)⟩

/-- The automata for all the moves of a piece that does not slide. -/
def leaps (X : Piece) [Regular X] : List State := (List.range' 1 ((Regular.reach X).getD 0)).flatMap (Regular.starts X)

theorem exists_leap [Regular X] (bounded : (Regular.reach X).isSome) (h : X v) (moves : longest v ≠ 0) :
    ∃ s ∈ leaps X, s.Accepts v := by
  obtain ⟨r, reach⟩ := Option.isSome_iff_exists.1 bounded
  obtain ⟨s, mem, accepts⟩ := Regular.complete h moves
  have := Regular.le_reach reach h
  exact ⟨s, List.mem_flatMap.2 ⟨_, by simp [reach]; omega, mem⟩, accepts⟩

namespace Always

theorem refl : Always X k X := fun _ _ _ => id
theorem trans (h : Always X k Y) (h' : Always Y k p) : Always X k p := fun v l m hv => h' v l m (h v l m hv)
theorem union (h : Always X k p) (h' : Always Y k p) : Always (X ∪ Y) k p := fun v l m => Or.rec (h v l m) (h' v l m)
theorem left (h : Always X k Y) : Always X k (Y ∪ Z : Piece) := fun v l m hv => .inl (h v l m hv)
theorem right (h : Always X k Z) : Always X k (Y ∪ Z : Piece) := fun v l m hv => .inr (h v l m hv)
theorem of_limited {r : Int} (h : Always X k p) : Always (limited X r) k p := fun v l m hv => h v l m hv.1

/-- A piece that does not slide has finitely many moves in a given dimension. -/
theorem by_listing [Regular X] [DecidablePred p]
    (check : (Regular.reach X).isSome ∧ ∀ s ∈ leaps X, ∀ v ∈ s.words k, longest v ≠ 0 → p v) : Always X k p :=
  fun v length moves h =>
    have ⟨s, mem, accepts⟩ := exists_leap check.1 h moves
    check.2 s mem v (length ▸ mem_words accepts) moves

theorem piece_by_listing [Regular X] [Regular Y] (check : (Regular.reach X).isSome ∧
    ∀ s ∈ leaps X, ∀ v ∈ s.words k, longest v ≠ 0 → ∃ t ∈ Regular.starts Y (longest v), t.Accepts v) : Always X k Y :=
  fun v length moves h => have ⟨_, mem, accepts⟩ := by_listing check v length moves h; Regular.sound mem accepts moves

theorem to_limited [Regular X] {r : Int} (h : Always X k Y) (check : (Regular.reach X).any fun (m : Nat) => m ≤ r) :
    Always X k (limited Y r) := fun v length moves hv => by
  obtain ⟨_, reach, le⟩ := (Option.any_eq_true ..).1 check
  have := Regular.le_reach reach hv
  exact ⟨h v length moves hv, (abs_le_iff moves).2 (by simp at le; omega)⟩

theorem of_queen : Always (fun v => Q v ∧ p v) k Q := fun _ _ _ => And.left
theorem king_queen : Always K k Q := fun _ _ _ => by grind [K, Q, mem_steps, abs]
theorem leaper_rider : Always (leaper s) k (rider s) := fun _ _ _ h => ⟨1, by decide, by simpa⟩
theorem leaper_leaper (same : (steps s).Perm (steps u)) : Always (leaper s) k (leaper u) := fun _ _ _ h => h.trans same

/-- One leap stands for all its images. -/
theorem of_leaper [Regular Y] [BySteps Y] (check : longest s ≠ 0 ∧ ∃ t ∈ Regular.starts Y (longest s), t.Accepts s) :
    Always (leaper s) k Y := fun _ _ _ h =>
  have ⟨_, mem, accepts⟩ := check.2
  BySteps.of_steps h.symm (Regular.sound mem accepts check.1)

variable {a b c d : Int}

theorem slider_slider (h : c ≤ a ∧ b ≤ d) : Always (slider a b) k (slider c d) := fun _ _ _ => by grind [slider]
theorem slider_even (h : a = b ∧ a % 2 = 0) : Always (slider a b) k Beven := fun _ _ _ => by grind [slider, Beven]
theorem slider_several (h : 2 ≤ a) : Always (slider a b) k BS := fun _ _ _ => by grind [slider, BS]
theorem even_several : Always Beven k BS := fun _ _ moves => by have := longest_mem moves; grind [Beven, BS, moving]
theorem R_star : Always R k Rstar := fun _ _ _ => And.imp_right List.mem_of_mem_take

theorem B_several : Always Chess.B k BS := fun v _ _ => And.imp_right <| by
  rcases v with _ | ⟨a, _ | ⟨b, v⟩⟩ <;> simp [moving_cons] <;> grind

theorem rook_R (two : 2 ≤ k) : Always Rtilde k R := fun v _ _ => And.imp_right <| by
  rcases v with _ | ⟨a, _ | ⟨b, v⟩⟩ <;> simp [moving_cons] <;> grind

theorem bar_B (two : 2 ≤ k) : Always Bbar k Chess.B := fun v _ _ => And.imp_right <| by
  rcases v with _ | ⟨a, _ | ⟨b, v⟩⟩ <;> simp [moving_cons] <;> grind

end Always

/-! ## Directions -/

/-- Each move is a multiple of a displacement that one of finitely many automata accepts. -/
class Directed (X : Piece) where
  directions : List State
  /-- If not, the multiple is 1. -/
  slides : Bool
  spec {v : List Int} : X v → longest v ≠ 0 →
    ∃ c : Int, (0 < c ∧ (slides ∨ c = 1)) ∧ ∃ u : List Int, v = u.map (c * ·) ∧ ∃ s ∈ directions, s.Accepts u

@[instance_reducible] def Directed.leaping (X : Piece) [Regular X] (bounded : (Regular.reach X).isSome) : Directed X :=
  ⟨leaps X, false, fun {v} h moves => ⟨1, by simp, v, by simp, exists_leap bounded h moves⟩⟩

instance : Directed K := .leaping _ rfl
instance : Directed P := .leaping _ rfl
instance : Directed Pbar := .leaping _ rfl
instance : Directed (leaper s) := .leaping _ rfl
instance : Directed (euclidean t) := .leaping _ rfl
instance (vectors : List (List Int)) : Directed (moves vectors) := .leaping _ rfl
instance [Regular X] : Directed (limited X t) := .leaping _ rfl

instance [first : Directed X] [second : Directed Y] : Directed (X ∪ Y) where
  directions := first.directions ++ second.directions
  slides := first.slides || second.slides
  spec h moves := by
    obtain ⟨c, _, u, same, s, _, accepts⟩ | ⟨c, _, u, same, s, _, accepts⟩ :=
      h.imp (first.spec · moves) (second.spec · moves)
    all_goals exact ⟨c, by grind, u, same, s, by simp [*], accepts⟩

instance (vectors : List (List Int)) : Directed (slides vectors) :=
  ⟨vectors.map exactly, true, fun ⟨u, mem, c, positive, same⟩ _ =>
    ⟨c, by simpa, u, same, _, List.mem_map_of_mem mem, rfl⟩⟩

theorem steps_scaled {c : Int} (positive : 0 < c) (v : List Int) :
    steps (v.map (c * ·)) = (steps v).map (c.natAbs * ·) := by
  induction v with
  | nil => rfl
  | cons a v ih => by_cases a = 0 <;> simp [steps_cons, Int.natAbs_mul, Int.ne_of_gt positive, *]

theorem exists_unscaled {c : Int} (divides : ∀ m ∈ steps v, c.natAbs ∣ m) : ∃ u : List Int, v = u.map (c * ·) := by
  refine ⟨v.map (· / c), ?_⟩
  rw [List.map_map, List.map_congr_left (g := id), List.map_id]
  refine fun a mem => Int.mul_ediv_cancel' (Int.natAbs_dvd_natAbs.1 ?_)
  by_cases zero : a.natAbs = 0
  · simp [zero]
  · exact divides _ (mem_steps.2 ⟨zero, a, mem, rfl⟩)

instance : Directed (rider s) := ⟨[leap (steps s)], true, fun {v} ⟨c, positive, h⟩ _ => by
  rw [leaper, steps_scaled positive] at h
  obtain ⟨u, rfl⟩ := exists_unscaled (c := c) fun m mem => by
    obtain ⟨_, _, rfl⟩ := List.mem_map.1 (h.mem_iff.1 mem)
    exact Nat.dvd_mul_right ..
  refine ⟨c, by simpa, u, rfl, _, .head _, ?_⟩
  simpa [Accepts, steps_scaled positive, Function.comp_def, Nat.mul_div_cancel_left _ (show 0 < c.natAbs by omega)]
    using h.map (· / c.natAbs)⟩

theorem Axes.holds_sign (p : Axes) (v : List Int) : p.Holds (v.map Int.sign) ↔ p.Holds v := by
  induction v generalizing p with
  | nil => rfl
  | cons a v ih => simp [holds_cons, ih, show (a.sign != 0) = (a != 0) by grind [Int.sign_eq_zero_iff_zero]]

@[instance_reducible] def Directed.sliding (X : Piece) [Regular X] (conditions : List Axes)
    (same : ∀ L, Regular.starts X L = conditions.map (line [L, -L]) := by intro; rfl) : Directed X :=
  ⟨conditions.map (line [1, -1]), true, fun {v} h moves => by
    obtain ⟨_, mem, accepts⟩ := Regular.complete h moves
    obtain ⟨p, listed, rfl⟩ := List.mem_map.1 (same _ ▸ mem)
    have signs (a : Int) := Int.sign_trichotomy a
    refine ⟨longest
      v, by simp; omega, v.map Int.sign, ?_, _, List.mem_map_of_mem listed, by grind, (p.holds_sign v).2 accepts.2⟩
    rw [List.map_map, List.map_congr_left (g := id), List.map_id]
    intro a mem
    have := accepts.1 a mem
    rw [Function.comp, id, Int.mul_comm]
    by_cases zero : a = 0
    · simp [zero]
    · rw [show longest v = a.natAbs by grind, Int.sign_mul_natAbs]⟩

instance : Directed Q := .sliding _ [.atLeast 0]
instance : Directed Rstar := .sliding _ [.notAll]
instance : Directed Beven := .sliding _ [.parity false]
instance : Directed BS := .sliding _ [.atLeast 2]
instance : Directed Bbar := .sliding _ [.all]
instance (a b : Int) : Directed (slider a b) := .sliding _ [.between (if a ≤ 1 then 0 else a.toNat) b.toNat]
instance : Directed R := .sliding _ [.first false (.atLeast 0), .first true (.first false (.atLeast 0))]
instance : Directed Chess.B := .sliding _ [.first true (.first true (.atLeast 0))]

/-- A path is a list of moves that add up to its displacement. -/
theorem Within.exists_moves (h : Within X B t x y) : ∃ path : List (List Int), path.length ≤ t ∧
    (∀ v ∈ path, ∃ a b, Attacks X B a b ∧ v = displacement a b) ∧ ∀ i < B.length, y⟦i⟧ - x⟦i⟧ = sum path (·⟦i⟧) := by
  induction h with
  | stay nonneg => exact ⟨[], nonneg, nofun, by simp [sum]⟩
  | @move t x y z _ attacks ih =>
    obtain ⟨path, short, legal, total⟩ := ih
    refine ⟨displacement y z ::
      path, by simp; omega, List.forall_mem_cons.2 ⟨⟨y, z, attacks, rfl⟩, legal⟩, fun i hi => ?_⟩
    have := total i hi; have := length_of_mem attacks.1; have := length_of_mem attacks.2.1
    grind [sum]

end Chess
