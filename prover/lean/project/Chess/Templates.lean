import Chess.Blocks
import Chess.Pieces

/-!
# Move templates

A template fixes the automaton of each move. The axes then interact only through the automata's states: an axis that
goes from `a` to `b` picks a step for each move, which takes the list of states to another.
-/
namespace Chess

variable {X : Piece} {B : Board} {x y : Cell} {n a b : Int} {states : List State}

/-- A path leads from `x` to `y` whose moves these states accept, in turn. -/
def Serves : List State → Board → Cell → Cell → Prop
  | [], _, x, y => x = y
  | s :: later, B, x, y => ∃ z ∈ cells B, s.Accepts (displacement x z) ∧ Serves later B z y

/-- Where the moves can take the coordinate `a` within a side of `n`, each with the states after that axis. -/
def routes (n : Int) : List State → Int → List (Int × List State)
  | [], a => [(a, [])]
  | s :: later, a => s.edges.flatMap fun (step, t) =>
    if 0 ≤ a + step ∧ a + step < n then (routes n later (a + step)).map fun (b, after) => (b, t :: after) else []

theorem Serves.nil (final : ∀ s ∈ states, s.final) : Serves states [] [] [] := by
  induction states <;> simp_all [Serves, State.accepts_nil]

theorem Serves.cons {after : List State} (route : (b, after) ∈ routes n states a) (rest : Serves after B x y) :
    Serves states (n :: B) (a :: x) (b :: y) := by
  induction states generalizing a x after with
  | nil => simp_all [routes, Serves]
  | cons s later ih =>
    simp only [routes, List.mem_flatMap, List.mem_ite_nil_right, List.mem_map] at route
    obtain ⟨⟨step, t⟩, edge, inside, ⟨_, _⟩, route, ⟨⟩⟩ := route
    obtain ⟨z, hz, accepts, rest⟩ := rest
    exact ⟨(a + step) :: z, cons_mem_cells.2 ⟨inside, hz⟩,
      (State.accepts_cons ..).2 ⟨t, by simpa only [show a + step - a = step by omega], accepts⟩, ih route rest⟩

/-- For each move, the longest steps that it may have. -/
abbrev Template := List (List Nat)

variable (X) [Regular X]

/-- The automata that a move may use. It may also stand still, which one of them often allows already. -/
def choices (lengths : List Nat) : List State :=
  let starts := lengths.flatMap (Regular.starts X)
  if starts.any (·.reads [0, 0, 0]) then starts else .leap [] :: starts

def initial : Template → List (List State)
  | [] => [[]]
  | move :: later => (choices X move).flatMap fun s => (initial later).map (s :: ·)

variable {X}

theorem Serves.within {template : Template} (mem : states ∈ initial X template) (hx : x ∈ cells B)
    (h : Serves states B x y) :
    Within X B template.length x y := by
  induction template generalizing states x with
  | nil => exact Within.zero_iff.2 (by simp_all [initial, Serves])
  | cons move later ih =>
    simp only [initial, List.mem_flatMap, List.mem_map] at mem
    obtain ⟨s, chosen, _, mem, rfl⟩ := mem
    obtain ⟨z, hz, accepts, rest⟩ := h
    refine (Within.trans (s := 1) ?_ (ih mem hz rest)).mono (by simp; omega)
    obtain rfl | ⟨_, start⟩ : s = .leap [] ∨ ∃ L, s ∈ Regular.starts X L := by grind [choices]
    · exact .step hx hz (absurd ((stands_still (by rw [length_of_mem hx, length_of_mem hz])).1
        (longest_of_perm (w := []) accepts)))
    · exact within_of_accepts start hx hz accepts

theorem Serves.short {templates : List Template} {t : Int} (mem : states ∈ templates.flatMap (initial X))
    (short : ∀ template ∈ templates, template.length ≤ t) (hx : x ∈ cells B) (h : Serves states B x y) :
        Within X B t x y :=
  have ⟨_, listed, mem⟩ := List.mem_flatMap.1 mem
  (h.within mem hx).mono (short _ listed)

/-! ## Sets as bits -/

/-- The positions in a list at which a test passes. -/
def bits {α : Type} (test : α → Bool) (l : List α) : Nat := l.foldr (fun a S => 2 * S + (test a).toNat) 0

theorem testBit_bits {α : Type} {test : α → Bool} {l : List α} {i : Nat} :
    (bits test l).testBit i = l[i]?.any test := by
  induction l generalizing i with
  | nil => simp [bits]
  | cons a l ih =>
    have := (test a).toNat_lt
    cases i with
    | zero => cases h : test a <;> simp [bits, h]
    | succ i => rw [Nat.testBit_succ, List.getElem?_cons_succ, ← ih, bits, List.foldr, ← bits]; congr 1; omega

/-- `S` has all the members of one of these sets. -/
def Above (sets : List Nat) (S : Nat) : Prop := ∃ T ∈ sets, ∀ i, T.testBit i → S.testBit i

def isAbove (sets : List Nat) (S : Nat) : Bool := sets.any fun T => T &&& S == T

theorem Above.of_check {sets : List Nat} {S : Nat} (h : isAbove sets S) : Above sets S := by
  obtain ⟨T, mem, same⟩ := List.any_eq_true.1 h
  exact ⟨T, mem, fun i bit => by rw [← eq_of_beq same, Nat.testBit_and, Bool.and_eq_true] at bit; exact bit.2⟩

/-- An antichain: the sets that include no other. -/
def minimal (sets : List Nat) : List Nat :=
  sets.foldr (fun S kept => if isAbove kept S then kept else S :: kept.filter (!isAbove [S] ·)) []

theorem above_minimal {sets : List Nat} {S : Nat} (mem : S ∈ sets) : Above (minimal sets) S := by
  induction sets with
  | nil => cases mem
  | cons T sets ih =>
    rw [minimal, List.foldr, ← minimal]
    split
    next h => exact (List.mem_cons.1 mem).elim (· ▸ .of_check h) ih
    next =>
      obtain rfl | mem := List.mem_cons.1 mem
      · exact ⟨S, .head _, fun _ => id⟩
      obtain ⟨U, kept, inside⟩ := ih mem
      by_cases dropped : isAbove [T] U
      · obtain ⟨_, same, smaller⟩ := Above.of_check dropped
        exact ⟨T, .head _, by grind⟩
      · exact ⟨U, .tail _ (List.mem_filter.2 ⟨kept, by simpa using dropped⟩), inside⟩

def Axis.sources (axis : Axis) : List Int := (range 0 (axis.side - 1)).filter fun a => axis.source.getD a = a
def Axis.targets (axis : Axis) : List Int := (range 0 (axis.side - 1)).filter fun b => axis.target.getD b = b

theorem Axis.Allows.mem {axis : Axis} (h : axis.Allows a b) : a ∈ axis.sources ∧ b ∈ axis.targets := by
  grind [Allows, sources, targets, mem_range]

/-! ## From axes that are all alike to the quantities of a cube -/

omit [Regular X] in
theorem diameter_of_alike {k t : Int} (h : Crossed X t (List.replicate k.toNat { side := n })) :
    diameter X (cube n k) ≤ t := by
  rwa [diameter_crossed, anyPair, cube, List.map_replicate]

omit [Regular X] in
theorem eccentricity_of_alike {k t : Int} (inside : 0 ≤ a ∧ a < n)
    (h : Crossed X t (List.replicate k.toNat ⟨n, some a, none⟩)) :
    eccentricity X (cube n k) (diag a k) ≤ t :=
  (eccentricity_crossed (diag_mem inside)).2 (by simpa [fromCell, cube, diag])

omit [Regular X] in
theorem radius_of_alike {k t : Int} (inside : 0 ≤ a ∧ a < n)
    (h : Crossed X t (List.replicate k.toNat ⟨n, some a, none⟩)) :
    radius X (cube n k) ≤ t := radius_le.2 ⟨_, diag_mem inside, eccentricity_of_alike inside h⟩

end Chess
