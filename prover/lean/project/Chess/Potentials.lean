import Chess.Moves
import Chess.Sweep

/-! # Lower bounds on a distance: what one move can change, against what has to change -/
namespace Chess

open Extended

variable {X : Piece} {B : Board} {x y z : Cell} {t : Int}

/-! ## Potentials -/

/-- A function of the displacement `g` along one axis: `slope * g + table[g % modulus]`. Missing entries are 0. -/
structure Potential where
  slope : Int
  modulus : Int := 1
  table : List (Int × Int) := []

namespace Potential

def periodic (p : Potential) (g : Int) : Int := (p.table.lookup (g % p.modulus)).getD 0
def value (p : Potential) (g : Int) : Int := p.slope * g + p.periodic g

/-- The most that it can rise by a step of `a`. The table matters only where the step starts or ends in it. -/
def rise (p : Potential) (a : Int) : Int :=
  p.slope * a + ((p.table.flatMap fun e => [e.1, e.1 - a]).map fun g => p.periodic (g + a) - p.periodic g).foldr max 0

theorem le_rise (p : Potential) (g a : Int) : p.value (g + a) - p.value g ≤ p.rise a := by
  have greatest (l : List Int) : 0 ≤ l.foldr max 0 ∧ ∀ b ∈ l, b ≤ l.foldr max 0 := by induction l <;> grind
  have listed (g) (h : p.periodic g ≠ 0) : ∃ e ∈ p.table, e.1 = g % p.modulus := by
    have := List.lookup_eq_none_iff (l := p.table) (k := g % p.modulus)
    grind [periodic]
  suffices ∀ top, (0 ≤ top ∧ ∀ b ∈ (p.table.flatMap fun e => [e.1, e.1 - a]).map fun g =>
    p.periodic (g + a) - p.periodic g, b ≤ top) →
      p.periodic (g + a) - p.periodic g ≤ top by
    have := this _ (greatest _)
    simp only [value, rise, Int.mul_add]
    omega
  simp only [List.forall_mem_map, List.forall_mem_flatMap, List.forall_mem_cons]
  intro top ⟨_, all⟩
  by_cases starts : p.periodic g = 0
  · by_cases ends : p.periodic (g + a) = 0
    · omega
    · obtain ⟨e, mem, same⟩ := listed _ ends
      simpa [periodic, same] using (all e mem).2.1
  · obtain ⟨e, mem, same⟩ := listed _ starts
    simpa [periodic, same] using (all e mem).1

end Potential

def height : List Potential → List Int → Int
  | p :: potentials, g :: v => p.value g - p.value 0 + height potentials v
  | _, _ => 0

def rises (B : Board) (potentials : List Potential) : List (Stage Int) :=
  List.zipWith (fun n p => ⟨n, fun a total => total + p.rise a⟩) B potentials

theorem leads_rises {potentials : List Potential} {total goal : Int} (length : potentials.length = B.length)
    (hx : x ∈ cells B) (hy : y ∈ cells B) (hz : z ∈ cells B)
    (h : goal ≤ total + height potentials (displacement x z) - height potentials (displacement x y)) :
    Leads (goal ≤ ·) (rises B potentials) (displacement y z) total := by
  induction B generalizing potentials x y z total with
  | nil => simp_all [rises, Leads, height]
  | cons n B ih =>
    obtain ⟨a, x, rfl, _, restX⟩ := mem_cells_cons.1 hx
    obtain ⟨b, y, rfl, _, restY⟩ := mem_cells_cons.1 hy
    obtain ⟨c, z, rfl, _, restZ⟩ := mem_cells_cons.1 hz
    obtain _ | ⟨p, potentials⟩ := potentials
    · cases length
    have := p.le_rise (b - a) (c - b)
    rw [show b - a + (c - b) = c - a by omega] at this
    exact ⟨by simp only; omega, ih (Nat.succ.inj length) restX restY restZ
      (by simp only [displacement_cons, height] at *; omega)⟩

variable (X B) in
/-- No move raises the sum of the potentials by more than `gain`. -/
abbrev Gains [Regular X] (potentials : List Potential) (gain : Int) : Prop := potentials.length = B.length ∧
  ∀ s ∈ automata X B, ∀ total ∈ run max (rises B potentials) [(s, 0)], total ≤ gain

theorem Within.height_le [Regular X] {potentials : List Potential} {gain : Int} (h : Within X B t x y)
    (hx : x ∈ cells B)
    (nonneg : 0 ≤ gain) (gains : Gains X B potentials gain) : height potentials (displacement x y) ≤ gain * t := by
  induction h with
  | @stay _ x h =>
    have : height potentials (displacement x x) = 0 := by
      clear gains hx
      induction x generalizing potentials <;> cases potentials <;> simp_all [height]
    exact this ▸ Int.mul_nonneg nonneg h
  | move _ attacks ih =>
    obtain ⟨s, mem, accepts⟩ := attacks.accepted
    have distributes : ∀ stage ∈ rises B potentials, stage.Distributes max := by
      simp only [rises, ← List.map_uncurry_zip_eq_zipWith, List.forall_mem_map, Stage.Distributes, Function.uncurry]
      omega
    obtain ⟨total, found, _⟩ := (exists_run (by omega) distributes [(s, 0)]).2
      ⟨_, .head _, _, accepts, leads_rises gains.1 hx attacks.1 attacks.2.1 (Int.le_refl _)⟩
    have := gains.2 s mem total found
    have := ih hx
    rw [Int.mul_add]
    omega

theorem distance_by_potentials [Regular X] (potentials : List Potential) (gain : Nat) {bound : Extended}
    (check : x ∈ cells B ∧ Gains X B potentials gain ∧ 0 < height potentials (displacement x y) ∧
      (gain = 0 ∨ bound.Finite ∧ gain * (bound.value - 1) < height potentials (displacement x y))) : bound ≤
          distance X B x y :=
  le_of_bounds fun t h => by
    obtain ⟨hx, gains, _, need⟩ := check
    have := (distance_le.1 h).height_le hx (by omega) gains
    obtain rfl | ⟨finite, _⟩ := need
    · omega
    · have := Int.lt_of_mul_lt_mul_left (a := gain) (b := bound.value - 1) (c := t) (by omega) (by omega)
      exact le_iff.2 fun _ => ⟨finite, show _ ≤ t by omega⟩

/-! ## Congruences -/

def dot : List Int → List Int → Int
  | c :: form, a :: v => c * a + dot form v
  | _, _ => 0

/--
A set of sums, as bits. An axis that moves adds its residue and one modulus, so only standing still has the sum 0.
-/
def residues (modulus : Nat) (B : Board) (form : List Int) : List (Stage Nat) :=
  List.zipWith (fun n c => ⟨n, fun a S => if a = 0 then S else S <<< ((c * a % modulus).toNat + modulus)⟩) B form

theorem leads_residues {modulus S j : Nat} {form v : List Int} (positive : 0 < modulus)
    (length : form.length = B.length)
    (axes : v.length = B.length) (fits : ∀ i < B.length, v⟦i⟧.natAbs < B⟦i⟧) (bit : S.testBit j) :
    ∃ e : Nat, (e = 0 → longest v = 0) ∧ (modulus : Int) ∣ dot form v - e ∧
        Leads (·.testBit (j + e)) (residues modulus B form) v S := by
  induction B generalizing form v S j with
  | nil => exact ⟨0, by simp_all [residues, Leads, dot]⟩
  | cons n B ih =>
    obtain _ | ⟨c, form⟩ := form; · cases length
    obtain _ | ⟨a, v⟩ := v; · cases axes
    have later {S j} := @ih S j form v (Nat.succ.inj length) (Nat.succ.inj axes) fun i hi => fits (i + 1) (by simpa)
    by_cases zero : a = 0
    · obtain ⟨e, still, divides, leads⟩ := later bit
      exact ⟨e, by simpa [longest_cons, zero], by simpa [dot, zero], fits 0 (by simp), by simpa only [zero, if_true]⟩
    · have := Int.emod_nonneg (c * a) (show (modulus : Int) ≠ 0 by omega)
      obtain ⟨e, _, ⟨z, _⟩, leads⟩ :=
        @later (S <<< ((c * a % modulus).toNat + modulus)) (j + ((c * a % modulus).toNat + modulus)) (by simpa)
      refine ⟨(c * a % modulus).toNat + modulus + e, by omega, ⟨z + c * a / modulus - 1, ?_⟩, fits 0 (by simp), ?_⟩
      · have := Int.emod_add_mul_ediv (c * a) modulus
        simp only [dot, Int.mul_add, Int.mul_sub]
        omega
      · simpa only [residues, zero, if_false, Nat.add_assoc] using leads

/-- On each displacement that fits and that one of the automata accepts, the form is `residue` modulo `modulus`. -/
abbrev Congruent (starts : List State) (B : Board) (form : List Int) (residue modulus : Nat) : Prop :=
  residue < modulus ∧ form.length = B.length ∧ ∀ s ∈ starts, ∀ S ∈ run (· ||| ·) (residues modulus B form) [(s, 1)],
    S &&& (1 ||| tile (1 <<< residue) modulus (B.length.log2 + 3)) = S

theorem Congruent.of_accepts {starts : List State} {form v : List Int} {residue modulus : Nat} {s : State}
    (check : Congruent starts B form residue modulus) (mem : s ∈ starts) (accepts : s.Accepts v) (moves : longest v ≠ 0)
    (axes : v.length = B.length) (fits : ∀ i < B.length, v⟦i⟧.natAbs < B⟦i⟧) :
        (modulus : Int) ∣ dot form v - residue := by
  obtain ⟨small, length, check⟩ := check
  obtain ⟨e, still, ⟨z, divides⟩, leads⟩ :=
    leads_residues (modulus := modulus) (S := 1) (j := 0) (by omega) length axes fits rfl
  have distributes : ∀ stage ∈ residues modulus B form, stage.Distributes (· ||| ·) := by
    simp only [residues, ← List.map_uncurry_zip_eq_zipWith, List.forall_mem_map, Stage.Distributes, Function.uncurry]
    intros; split <;> simp only [Nat.shiftLeft_or_distrib]
  obtain ⟨S, found, bit⟩ := (exists_run (by simp) distributes [(s, 1)]).2 ⟨_, .head _, v, accepts, leads⟩
  rw [← check s mem S found, Nat.zero_add, Nat.testBit_and, Nat.testBit_or, Nat.one_shiftLeft] at bit
  have tiled := testBit_tile (pattern := 2 ^ residue) (width := modulus) (r := e % modulus)
    (by simp [Nat.testBit_two_pow, small]) (Nat.mod_lt _ (by omega)) (B.length.log2 + 3) (e / modulus)
  rw [Nat.mod_add_div, Nat.testBit_two_pow] at tiled
  obtain rfl : residue = e % modulus := by have := @Nat.testBit_one_eq_true_iff_self_eq_zero e; grind
  have := Int.emod_add_mul_ediv e modulus
  exact ⟨z + e / modulus, by rw [Int.mul_add]; omega⟩

variable (X B) in
def Changes (form : List Int) (residue modulus : Nat) : Prop :=
  ∀ x y, Attacks X B x y → (modulus : Int) ∣ dot form (displacement x y) - residue

theorem Attacks.fits (h : Attacks X B x y) : (displacement x y).length = B.length ∧ ∀ i < B.length,
    (displacement x y)⟦i⟧.natAbs < B⟦i⟧ := by
  have := mem_cells.1 h.1; have := mem_cells.1 h.2.1
  grind

theorem Changes.by_automata [Regular X] (form : List Int) (residue modulus : Nat)
    (check : Congruent (automata X B) B form residue modulus) : Changes X B form residue modulus := fun _ _ attacks =>
  have ⟨_, mem, accepts⟩ := attacks.accepted
  check.of_accepts mem accepts attacks.moves attacks.fits.1 attacks.fits.2

/-- What the directions keep, their multiples keep. So the work does not grow with the sides. -/
theorem Changes.by_directions [Directed X] (form : List Int) (modulus : Nat)
    (check : Congruent (Directed.directions X) B form 0 modulus) : Changes X B form 0 modulus := fun x y attacks => by
  obtain ⟨c, ⟨positive, _⟩, u, same, s, mem, accepts⟩ := Directed.spec attacks.2.2.2 attacks.moves
  have moves := attacks.moves
  obtain ⟨axes, fits⟩ := attacks.fits
  rw [same] at moves axes fits ⊢
  rw [List.length_map] at axes
  have scaled (form u : List Int) : dot form (u.map (c * ·)) = c * dot form u := by
    induction u generalizing form <;> cases form <;> grind [dot]
  have := check.of_accepts mem accepts (by have := longest_scaled (v := u) positive; grind) axes fun i hi => by
    have := fits i hi
    have := Nat.le_mul_of_pos_left u⟦i⟧.natAbs (show 0 < c.natAbs by omega)
    grind [Int.natAbs_mul]
  simpa [scaled] using Int.dvd_mul_of_dvd_right (b := c) this

theorem Within.congruent {form : List Int} {residue modulus : Nat} (h : Within X B t x y) (hx : x ∈ cells B)
    (changes : Changes X B form residue modulus) :
    ∃ s ≤ t, Within X B s x y ∧ (modulus : Int) ∣ dot form (displacement x y) - s * residue := by
  have add (form) {x y z : Cell} (first : x.length = y.length) (second : y.length = z.length) :
      dot form (displacement x z) = dot form (displacement x y) + dot form (displacement y z) := by
    clear changes h hx
    induction form generalizing x y z with
    | nil => simp [dot]
    | cons c form ih => cases x <;> cases y <;> cases z <;> grind [dot, displacement_cons, displacement_nil]
  induction h with
  | @stay _ x h => exact ⟨0, h, stay (Int.le_refl 0), 0, by have := @add form x x x rfl rfl; omega⟩
  | @move _ x y z _ attacks ih =>
    obtain ⟨s, _, path, a, _⟩ := ih hx
    obtain ⟨b, _⟩ := changes _ _ attacks
    have := @add form x y z (by rw [length_of_mem hx, length_of_mem attacks.1])
      (by rw [length_of_mem attacks.1, length_of_mem attacks.2.1])
    exact ⟨s + 1, by omega, path.move attacks, a + b, by rw [Int.add_mul, Int.mul_add]; omega⟩

/-- A known bound rises past the numbers of moves that do not fit the congruence. -/
theorem distance_by_congruence {form : List Int} {residue modulus : Nat} {s : Int}
    (changes : Changes X B form residue modulus)
    (known : s ≤ distance X B x y)
    (check : x ∈ cells B ∧ ∀ m ∈ range s (t - 1), ¬ (modulus : Int) ∣ dot form (displacement x y) - m * residue) :
    t ≤ distance X B x y := le_of_not_le fun h =>
  have ⟨m, short, path, divides⟩ := (distance_le.1 h).congruent check.1 changes
  check.2 m (mem_range.2 ⟨le_trans known (distance_le.2 path), short⟩) divides

theorem unreachable_by_congruence {form : List Int} {residue modulus : Nat} (changes : Changes X B form residue modulus)
    (check : x ∈ cells B ∧ ¬ (residue.gcd modulus : Int) ∣ dot form (displacement x y)) : ∞ ≤ distance X B x y :=
  le_of_bounds fun _ h => by
    obtain ⟨m, _, _, divides⟩ := (distance_le.1 h).congruent check.1 changes
    exact check.2 <| by
      simpa using Int.dvd_add (Int.dvd_trans (Int.ofNat_dvd.2 (residue.gcd_dvd_right modulus)) divides)
        (Int.dvd_mul_of_dvd_right (b := m) (Int.ofNat_dvd.2 (residue.gcd_dvd_left modulus)))

end Chess
