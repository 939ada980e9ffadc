import Chess.Symmetry

/-! # Upper bounds by crossing a board one group of axes after another -/
namespace Chess

open Extended

variable {X : Piece} {B C : Board} {x y x' y' : Cell} {s t : Int}

theorem displacement_append (length : x.length = y.length) :
    displacement (x ++ x') (y ++ y') = displacement x y ++ displacement x' y' := List.zipWith_append length

theorem steps_still (x : Cell) : steps (displacement x x) = [] := by induction x <;> simp_all [steps_cons]

theorem Within.append [BySteps X] (first : Within X B s x y) (second : Within X C t x' y') (hy : y ∈ cells B)
    (hx : x' ∈ cells C) : Within X (B ++ C) (s + t) (x ++ x') (y ++ y') := by
  refine (first.map (· ++ x') fun a b ⟨ha, hb, _, legal⟩ => ?_).trans
    (second.map (y ++ ·) fun a b ⟨ha, hb, _, legal⟩ => ?_)
  · refine .step (append_mem_cells ha hx) (append_mem_cells hb hx) fun _ => BySteps.of_steps ?_ legal
    simp [displacement_append (by rw [length_of_mem ha, length_of_mem hb] : a.length = b.length), steps_append,
      steps_still]
  · refine .step (append_mem_cells hy ha) (append_mem_cells hy hb) fun _ => BySteps.of_steps ?_ legal
    simp [displacement_append, steps_append, steps_still]

/-- An axis of a board, with the coordinates at which paths start and end, if they are given. -/
structure Axis where
  side : Int
  source : Option Int := none
  target : Option Int := none
  deriving DecidableEq

def Axis.Allows (axis : Axis) (a b : Int) : Prop :=
  (0 ≤ a ∧ a < axis.side) ∧ (0 ≤ b ∧ b < axis.side) ∧ axis.source.getD a = a ∧ axis.target.getD b = b

instance (axis : Axis) (a b : Int) : Decidable (axis.Allows a b) := by unfold Axis.Allows; infer_instance

inductive Fits : List Axis → Cell → Cell → Prop
  | nil : Fits [] [] []
  | cons {axis axes a b x y} : axis.Allows a b → Fits axes x y → Fits (axis :: axes) (a :: x) (b :: y)

/-- At most `t` moves join each pair of cells that the axes allow. -/
def Crossed (X : Piece) (t : Int) (axes : List Axis) : Prop :=
  0 ≤ t ∧ ∀ x y, Fits axes x y → Within X (axes.map (·.side)) t x y

variable {axes others : List Axis}

theorem Fits.mem (h : Fits axes x y) : x ∈ cells (axes.map (·.side)) ∧ y ∈ cells (axes.map (·.side)) := by
  induction h <;> simp_all [Axis.Allows]

theorem fits_nil : Fits [] x y ↔ x = [] ∧ y = [] := by grind [Fits]

theorem fits_cons {axis : Axis} : Fits (axis :: axes) x y ↔
    ∃ a b x' y', x = a :: x' ∧ y = b :: y' ∧ axis.Allows a b ∧ Fits axes x' y' := by grind [Fits]

theorem Fits.swap (i : Nat) (h : Fits (swap i axes) x y) : Fits axes (swap i x) (swap i y) := by
  induction i generalizing axes x y with
  | zero =>
    rcases axes with _ | ⟨_, _ | _⟩
    · cases h; exact nil
    · rcases h with _ | ⟨first, _ | _⟩; exact cons first nil
    · rcases h with _ | ⟨first, _ | ⟨second, rest⟩⟩; exact cons second (cons first rest)
  | succ i ih =>
    cases axes
    · cases h; exact nil
    · rcases h with _ | ⟨first, rest⟩; exact cons first (ih rest)

theorem Fits.split (h : Fits (axes ++ others) x y) :
    ∃ x₁ y₁ x₂ y₂, x = x₁ ++ x₂ ∧ y = y₁ ++ y₂ ∧ Fits axes x₁ y₁ ∧ Fits others x₂ y₂ := by
  induction axes generalizing x y with
  | nil => exact ⟨[], [], x, y, rfl, rfl, nil, h⟩
  | cons axis axes ih =>
    rcases h with _ | ⟨first, rest⟩
    obtain ⟨_, _, _, _, rfl, rfl, left, right⟩ := ih rest
    exact ⟨_, _, _, _, rfl, rfl, cons first left, right⟩

/-- The axes of the diameter, of an eccentricity, and of a distance. -/
def anyPair (B : Board) : List Axis := B.map ({ side := · })
def fromCell (B : Board) (x : Cell) : List Axis := List.zipWith (fun n a => ⟨n, some a, none⟩) B x
def between (B : Board) (x y : Cell) : List Axis :=
  List.zipWith (fun axis b => { axis with target := some b }) (fromCell B x) y

theorem diameter_crossed : diameter X B ≤ t ↔ Crossed X t (anyPair B) := by
  have (x y : Cell) : Fits (anyPair B) x y ↔ x ∈ cells B ∧ y ∈ cells B := by
    induction B generalizing x y with
    | nil => simp [anyPair, fits_nil]
    | cons n B ih => cases x <;> cases y <;> simp_all [anyPair, fits_cons, Axis.Allows] <;> grind
  simp only [diameter_le, Crossed, this, show (anyPair B).map (·.side) = B by simp [anyPair, Function.comp_def]]
  grind

theorem eccentricity_crossed (hx : x ∈ cells B) : eccentricity X B x ≤ t ↔ Crossed X t (fromCell B x) := by
  have : (fromCell B x).map (·.side) = B ∧ ∀ a b, Fits (fromCell B x) a b ↔ a = x ∧ b ∈ cells B := by
    induction B generalizing x with
    | nil => simp_all [fromCell, fits_nil]
    | cons n B ih =>
      obtain ⟨c, x, rfl, _, rest⟩ := mem_cells_cons.1 hx
      obtain ⟨sides, fits⟩ := ih rest
      refine ⟨congrArg (n :: ·) sides, fun a b => fits_cons.trans ?_⟩
      simp only [← fromCell.eq_1, fits, mem_cells_cons, Axis.Allows]
      grind
  simp only [eccentricity_le, Crossed, this]
  grind

theorem distance_crossed (hx : x ∈ cells B) (hy : y ∈ cells B) :
    distance X B x y ≤ t ↔ Crossed X t (between B x y) := by
  have : (between B x y).map (·.side) = B ∧ ∀ a b, Fits (between B x y) a b ↔ a = x ∧ b = y := by
    induction B generalizing x y with
    | nil => simp_all [between, fromCell, fits_nil]
    | cons n B ih =>
      obtain ⟨c, x, rfl, _, restX⟩ := mem_cells_cons.1 hx
      obtain ⟨d, y, rfl, _, restY⟩ := mem_cells_cons.1 hy
      obtain ⟨sides, fits⟩ := ih restX restY
      refine ⟨congrArg (n :: ·) sides, fun a b => fits_cons.trans ?_⟩
      simp only [← fromCell.eq_1, ← between.eq_1, fits, Axis.Allows]
      grind
  simp only [distance_le, Crossed, this]
  exact ⟨fun h => ⟨h.nonneg, by grind⟩, by grind⟩

/-- A bound on lists of axes that ignores their order, and adds up over their parts. -/
structure Additive {α : Type} (bound : Int → List α → Prop) : Prop where
  nil : bound 0 []
  mono {s t : Int} {l : List α} : bound s l → s ≤ t → bound t l
  append {s t : Int} {l m : List α} : bound s l → bound t m → bound (s + t) (l ++ m)
  swap {t : Int} (i : Nat) (l : List α) : bound t l → bound t (swap i l)

theorem Additive.crossed (X : Piece) [BySteps X] : Additive (Crossed X) where
  nil := ⟨Int.le_refl 0, fun _ _ h => by cases h; exact .stay (Int.le_refl 0)⟩
  mono h le := ⟨Int.le_trans h.1 le, fun x y fits => (h.2 x y fits).mono le⟩
  append first second := ⟨Int.add_nonneg first.1 second.1, fun _ _ fits => by
    obtain ⟨_, _, _, _, rfl, rfl, left, right⟩ := fits.split
    exact List.map_append ▸ (first.2 _ _ left).append (second.2 _ _ right) left.mem.2 right.mem.1⟩
  swap i l h := ⟨h.1, fun x y fits => by
    simpa only [swap_swap, swap_map] using (h.2 _ _ (fits.swap i)).map _ (swap_onto (Nat.zero_le i)).keeps⟩

theorem Additive.radius (X : Piece) [BySteps X] : Additive fun (t : Int) B => radius X B ≤ t where
  nil := radius_le.2 ⟨[], by simp, eccentricity_le.2 ⟨by decide, by simpa using .stay (Int.le_refl 0)⟩⟩
  mono h le := le_trans h le
  append {s t B C} first second := by
    obtain ⟨x, hx, first⟩ := radius_le.1 first
    obtain ⟨y, hy, second⟩ := radius_le.1 second
    have mem := append_mem_cells hx hy
    refine radius_le.2 ⟨_, mem, (eccentricity_crossed mem).2 ?_⟩
    rw [fromCell, List.zipWith_append (length_of_mem hx).symm]
    exact (crossed X).append ((eccentricity_crossed hx).1 first) ((eccentricity_crossed hy).1 second)
  swap i _ := le_trans (swap_onto (Nat.zero_le i)).radius

namespace Additive

variable {α : Type} {bound : Int → List α → Prop} (h : Additive bound) {l m : List α}
include h

/-- So many more copies of a block. -/
theorem block (times : Nat) (each : bound s l) (rest : bound t m) :
    bound (times * s + t) ((List.replicate times l).flatten ++ m) := by
  induction times with
  | zero => simpa
  | succ times ih => simpa [List.replicate_succ] using h.mono (h.append each ih) (by grind)

theorem reordered [DecidableEq α] (parts : bound s l) (check : l.isPerm m ∧ s ≤ t) : bound t m :=
  perm_of_swaps h.swap (List.isPerm_iff.1 check.1) (h.mono parts check.2)

end Additive
end Chess
