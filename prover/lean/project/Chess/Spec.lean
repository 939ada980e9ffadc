/-!
# What the words mean

`theorem claim` is stated with core Lean and this file alone. All other files are proofs, which Lean checks.
Numbers are integers: `a / b` rounds down, as it is only used with `b > 0`.
-/
namespace Chess

/-! ## Numbers -/

/-- The integers, and `∞` above them all. -/
inductive Extended where
  | finite (z : Int)
  | infinite
  deriving DecidableEq

notation "∞" => Extended.infinite
instance : Coe Int Extended := ⟨.finite⟩
instance (n : Nat) : OfNat Extended n := ⟨.finite n⟩

def Extended.le : Extended → Extended → Prop | _, ∞ => True | ∞, finite _ => False | finite a, finite b => a ≤ b
def Extended.add : Extended → Extended → Extended | finite a, finite b => finite (a + b) | _, _ => ∞
/-- One factor is always a positive integer. -/
def Extended.mul : Extended → Extended → Extended | finite a, finite b => finite (a * b) | _, _ => ∞
def Extended.lesser : Extended → Extended → Extended | finite a, finite b => finite (min a b) | a, ∞ => a | ∞, b => b
def Extended.greater : Extended → Extended → Extended | finite a, finite b => finite (max a b) | _, _ => ∞
instance : LE Extended := ⟨Extended.le⟩
instance : LT Extended := ⟨fun a b => ¬ b ≤ a⟩
instance : Add Extended := ⟨.add⟩
instance : Mul Extended := ⟨.mul⟩
instance : Min Extended := ⟨.lesser⟩
instance : Max Extended := ⟨.greater⟩

def abs (a : Int) : Int := a.natAbs
/-- `a / b`, rounded up. -/
def ceilDiv (a b : Int) : Int := -(-a / b)
/-- The integers from `a` to `b`, both included. -/
def range (a b : Int) : List Int := (List.range (b + 1 - a).toNat).map fun (i : Nat) => a + i
def sum {α : Type} (s : List α) (f : α → Int) : Int := (s.map f).sum
def product {α : Type} (s : List α) (f : α → Int) : Int := (s.map f).foldr (· * ·) 1
def factorial (n : Int) : Int := product (range 1 n) id
def binomial (n k : Int) : Int := if k < 0 then 0 else product (range (n - k + 1) n) id / factorial k
def minimum {α : Type} (s : List α) (f : α → Extended) : Extended := (s.map f).foldr min ∞
/-- Only used of numbers that are not negative. -/
def maximum {α : Type} (s : List α) (f : α → Extended) : Extended := (s.map f).foldr max 0

open Classical in
/-- The least integer with a property, or `∞` if there is none. -/
noncomputable def least (p : Int → Prop) : Extended :=
  if h : ∃ t, p t ∧ ∀ s, p s → t ≤ s then .finite h.choose else ∞

/-! ## Boards -/

/-- A cell is its coordinates, which count from 0. -/
abbrev Cell := List Int
/-- A board is the lengths of its sides. -/
abbrev Board := List Int

def cube (n k : Int) : Board := List.replicate k.toNat n
def diag (a k : Int) : Cell := List.replicate k.toNat a
/-- Axes count from 1. -/
def coordinate (x : Cell) (axis : Int) : Int := x.getD (axis - 1).toNat 0
def cells : Board → List Cell
  | [] => [[]]
  | n :: sides => (range 0 (n - 1)).flatMap fun a => (cells sides).map (a :: ·)

/-! ## Pieces -/

/-- A piece is a condition on the displacement of a move. Nothing blocks it. -/
def Piece := List Int → Prop

/-- How far a displacement goes along each axis on which it moves. -/
def steps (v : List Int) : List Nat := (v.map Int.natAbs).filter (· ≠ 0)
/-- On how many axes it moves. -/
def moving (v : List Int) : Nat := (steps v).length

instance : Union Piece := ⟨fun X Y v => X v ∨ Y v⟩
def limited (X : Piece) (r : Int) : Piece := fun v => X v ∧ ∀ a ∈ v, abs a ≤ r
def moves (vectors : List (List Int)) : Piece := fun v => v ∈ vectors
def slides (vectors : List (List Int)) : Piece := fun v => ∃ u ∈ vectors, ∃ c > 0, v = u.map (c * ·)
def leaper (s : List Int) : Piece := fun v => (steps v).Perm (steps s)
def rider (s : List Int) : Piece := fun v => ∃ c > 0, leaper (s.map (c * ·)) v
def euclidean (m : Int) : Piece := fun v => sum v (fun a => a * a) = m
def K : Piece := fun v => ∀ a ∈ v, abs a ≤ 1
abbrev N : Piece := leaper [1, 2]
/-- The queen goes equally far along each axis on which she moves. Each other slider has some of her moves. -/
def Q : Piece := fun v => ∀ a ∈ steps v, ∀ b ∈ steps v, a = b
def slider (low high : Int) : Piece := fun v => Q v ∧ low ≤ moving v ∧ moving v ≤ high
abbrev Rtilde : Piece := slider 1 1
def Rstar : Piece := fun v => Q v ∧ 0 ∈ v
def R : Piece := fun v => Q v ∧ 0 ∈ v.take 2
abbrev Btilde : Piece := slider 2 2
def Beven : Piece := fun v => Q v ∧ moving v % 2 = 0
def BS : Piece := fun v => Q v ∧ 2 ≤ moving v
def Bbar : Piece := fun v => Q v ∧ 0 ∉ v
def B : Piece := fun v => Q v ∧ moving (v.take 2) = 2
abbrev Qtilde : Piece := slider 1 2
abbrev Qeven : Piece := Rtilde ∪ Beven
abbrev Qbar : Piece := Rtilde ∪ Bbar
def P : Piece := fun v => v.head? = some 0 ∧ ∃ c ∈ [1, 2], ∀ a ∈ v, a = 0 ∨ a = c
def Pbar : Piece := fun v => P v ∧ moving (v.drop 2) = 0

/-! ## Distances -/

variable (X : Piece) (board : Board)

def displacement (x y : Cell) : List Int := List.zipWith (fun a b => b - a) x y
/-- One move leads from `x` to `y`. -/
def Attacks (x y : Cell) : Prop := x ∈ cells board ∧ y ∈ cells board ∧ x ≠ y ∧ X (displacement x y)

/-- At most `t` moves lead from `x` to `y`. -/
inductive Within : (t : Int) → (x y : Cell) → Prop
  | stay {t x} : 0 ≤ t → Within t x x
  | move {t x y z} : Within t x y → Attacks X board y z → Within (t + 1) x z

@[irreducible] noncomputable def distance (x y : Cell) : Extended := least fun t => Within X board t x y
@[irreducible] noncomputable def eccentricity (x : Cell) : Extended := maximum (cells board) (distance X board x)
@[irreducible] noncomputable def radius : Extended := minimum (cells board) (eccentricity X board)
@[irreducible] noncomputable def diameter : Extended := maximum (cells board) (eccentricity X board)

/-! ## Placements and tours. A set of cells is a sublist of `cells board`, so it has no cell twice. -/

def Dominates (A : List Cell) : Prop := ∀ y ∈ cells board, y ∈ A ∨ ∃ x ∈ A, Attacks X board x y
def Independent (A : List Cell) : Prop := ∀ x ∈ A, ∀ y ∈ A, ¬ Attacks X board x y

@[irreducible] noncomputable def domination : Extended :=
  least fun m => ∃ A : List Cell, A.Sublist (cells board) ∧ Dominates X board A ∧ A.length ≤ m
/-- The size of a largest independent set, as the least bound on them all. -/
@[irreducible] noncomputable def independence : Extended :=
  least fun m => ∀ A : List Cell, A.Sublist (cells board) → Independent X board A → A.length ≤ m

/-- Each cell of the path attacks the next. -/
def Legal (path : List Cell) : Prop := ∀ step ∈ path.zip path.tail, Attacks X board step.1 step.2
def OpenTour : Prop := ∃ path : List Cell, path.Perm (cells board) ∧ Legal X board path
def ClosedTour : Prop :=
  ∃ path : List Cell, path.Perm (cells board) ∧ 3 ≤ path.length ∧ Legal X board (path ++ path.take 1)

end Chess
