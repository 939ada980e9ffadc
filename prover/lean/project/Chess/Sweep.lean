import Chess.Pieces

/-!
# The sweep

Breadth-first search in which a set of cells is one number, with a bit for each cell. A step along an axis is a shift
and a mask, and `run` takes the set through all of a piece's moves, one axis at a time.
-/
namespace Chess

variable {B : Board} {x y : Cell} {S : Nat}

def size : Board → Nat
  | [] => 1
  | n :: B => n.toNat * size B

/-- The number of a cell's bit. The first axis varies fastest. -/
def index : Board → Cell → Nat
  | n :: B, a :: x => a.toNat + n.toNat * index B x
  | _, _ => 0

def Has (B : Board) (S : Nat) (x : Cell) : Bool := S.testBit (index B x)

theorem digit_lt {a n i m : Nat} (low : a < n) (high : i < m) : a + n * i < n * m := by
  have := Nat.mul_le_mul_left n (show i + 1 ≤ m from high)
  grind

theorem index_lt (h : x ∈ cells B) : index B x < size B := by
  induction B generalizing x with
  | nil => simp [index, size]
  | cons n B ih =>
    obtain ⟨a, x, rfl, _, h⟩ := mem_cells_cons.1 h
    exact digit_lt (by omega) (ih h)

theorem index_inj (hx : x ∈ cells B) (hy : y ∈ cells B) (same : index B x = index B y) : x = y := by
  induction B generalizing x y with
  | nil => simp_all
  | cons n B ih =>
    obtain ⟨a, x, rfl, _, restX⟩ := mem_cells_cons.1 hx
    obtain ⟨b, y, rfl, _, restY⟩ := mem_cells_cons.1 hy
    obtain rfl : a = b := by
      have := congrArg (· % n.toNat) same
      simp only [index, Nat.add_mul_mod_self_left] at this
      rw [Nat.mod_eq_of_lt (by omega), Nat.mod_eq_of_lt (by omega)] at this
      omega
    rw [ih restX restY (Nat.eq_of_mul_eq_mul_left (n := n.toNat) (by omega) (by simpa [index] using same))]

theorem index_onto {j : Nat} (h : j < size B) : ∃ x ∈ cells B, index B x = j := by
  induction B generalizing j with
  | nil => simp_all [index, size]
  | cons n B ih =>
    obtain ⟨x, hx, same⟩ := ih (Nat.div_lt_of_lt_mul h)
    have := Nat.mod_lt j (y := n.toNat) (Nat.pos_of_mul_pos_right (Nat.zero_lt_of_lt h))
    exact ⟨(j % n.toNat : Nat) :: x, cons_mem_cells.2 ⟨by omega, hx⟩, by rw [index, same]; exact Nat.mod_add_div ..⟩

/-! ## One step along one axis -/

def ones (count : Nat) : Nat := 1 <<< count - 1

theorem ones_eq (count : Nat) : ones count = 2 ^ count - 1 := by rw [ones, Nat.one_shiftLeft]

/-- `2 ^ doublings` copies of a pattern of `width` bits. -/
def tile (pattern width : Nat) : (doublings : Nat) → Nat
  | 0 => pattern
  | d + 1 => let half := tile pattern width d; half ||| half <<< (width * 2 ^ d)

theorem testBit_tile {pattern width r : Nat} (narrow : ∀ j, pattern.testBit j → j < width) (inside : r < width)
    (d i : Nat) : (tile pattern width d).testBit (r + width * i) ↔ i < 2 ^ d ∧ pattern.testBit r := by
  induction d generalizing i with
  | zero => have := narrow (r + width * i); cases i <;> grind [tile]
  | succ d ih =>
    simp only [tile, Nat.testBit_or, Nat.testBit_shiftLeft, Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq, ih]
    by_cases early : i < 2 ^ d
    · have := digit_lt inside early
      grind
    · obtain ⟨i, rfl⟩ := Nat.exists_eq_add_of_le (Nat.le_of_not_lt early)
      rw [show r + width * (2 ^ d + i) - width * 2 ^ d = r + width * i by grind, ih]
      grind

/-- The cells where a step of `a` can land. The axis has the side `n`, and the later ones have `count` cells. -/
def landing (stride n count : Nat) (a : Int) : Nat :=
  tile (ones (stride * (n - a.natAbs)) <<< (stride * a.toNat)) (stride * n)
    (if count ≤ 1 then 0 else (count - 1).log2 + 1)

theorem testBit_landing {stride n count low b i : Nat} {a : Int} (fits : a.natAbs < n) (hl : low < stride) (hb : b < n)
    (hi : i < count) : (landing stride n count a).testBit (low + stride * b + stride * n * i) ↔
        0 ≤ b - a ∧ b - a < n := by
  have bits (j) : (ones (stride * (n - a.natAbs)) <<< (stride * a.toNat)).testBit j ↔
      ¬ j < stride * a.toNat ∧ j < stride * (a.toNat + (n - a.natAbs)) := by
    simp [ones_eq, Nat.mul_add]; omega
  have below (m) : low + stride * b < stride * m ↔ b < m :=
    ⟨fun h => Nat.lt_of_mul_lt_mul_left (a := stride) (by omega), digit_lt hl⟩
  have := Nat.mul_le_mul_left stride (show a.toNat + (n - a.natAbs) ≤ n by omega)
  have := @Nat.lt_log2_self (count - 1)
  rw [landing, testBit_tile (fun j h => by have := (bits j).1 h; omega) (digit_lt hl hb), bits, below, below]
  split <;> omega

/-- The stage of one axis. Its masks for steps up to `most` are kept once they have been made. -/
def shifting (most stride : Nat) (n : Int) (count : Nat) : Stage Nat :=
  let masks := (List.range (2 * most + 1)).map fun (i : Nat) => Thunk.mk fun _ =>
    landing stride n.toNat count (i - most)
  { side := n
    apply a S := (if 0 ≤ a then S <<< (stride * a.natAbs) else S >>> (stride * a.natAbs)) &&&
      if a.natAbs ≤ most then (masks[(a + most).toNat]?.map Thunk.get).getD 0 else landing stride n.toNat count a }

theorem shifting_apply {most stride count : Nat} {n a : Int} : (shifting most stride n count).apply a S =
    (if 0 ≤ a then S <<< (stride * a.natAbs) else S >>> (stride * a.natAbs)) &&& landing stride n.toNat count a := by
  refine congrArg _ (ite_eq_right_iff.2 fun _ => ?_)
  rw [List.getElem?_map, List.getElem?_range (by omega)]
  exact congrArg (landing stride n.toNat count) (by omega)

theorem testBit_shifting {most stride count low i : Nat} {n a b : Int} (fits : a.natAbs < n) (hl : low < stride)
    (hb : 0 ≤ b ∧ b < n) (hi : i < count) :
    ((shifting most stride n count).apply a S).testBit (low + stride * b.toNat + stride * n.toNat * i) ↔
      (0 ≤ b - a ∧ b - a < n) ∧ S.testBit (low + stride * (b - a).toNat + stride * n.toNat * i) := by
  rw [shifting_apply, Nat.testBit_and, Bool.and_eq_true, testBit_landing (by omega) hl (by omega) hi, and_comm,
    Int.toNat_of_nonneg hb.1, Int.toNat_of_nonneg (a := n) (by omega)]
  refine and_congr_right fun _ => ?_
  split
  · rw [show b.toNat = (b - a).toNat + a.natAbs by omega, Nat.testBit_shiftLeft, Nat.mul_add]
    grind
  · rw [show (b - a).toNat = b.toNat + a.natAbs by omega, Nat.testBit_shiftRight, Nat.mul_add]
    grind

def shifts (most : Nat) : (stride : Nat) → Board → List (Stage Nat)
  | _, [] => []
  | stride, n :: B => shifting most stride n (size B) :: shifts most (stride * n.toNat) B

theorem shifts_distribute {most stride : Nat} : ∀ s ∈ shifts most stride B, s.Distributes (· ||| ·) := by
  induction B generalizing stride with
  | nil => nofun
  | cons n B ih =>
    refine List.forall_mem_cons.2 ⟨fun a p q => ?_, ih⟩
    simp only [shifting_apply]
    split <;> simp only [Nat.shiftLeft_or_distrib, Nat.shiftRight_or_distrib, Nat.and_or_distrib_right]

theorem leads_shifts {most stride low : Nat} {v : List Int} (hl : low < stride) (hy : y ∈ cells B) :
    Leads (·.testBit (low + stride * index B y)) (shifts most stride B) v S ↔
      ∃ x ∈ cells B, displacement x y = v ∧ S.testBit (low + stride * index B x) := by
  induction B generalizing stride low v y S with
  | nil => cases v <;> simp_all [Leads, shifts, index]
  | cons n B ih =>
    obtain ⟨b, y, rfl, hb, hy⟩ := mem_cells_cons.1 hy
    have split (a : Int) (x) : low + stride * index (n :: B) (a :: x) =
        low + stride * a.toNat + stride * n.toNat * index B x := by grind [index]
    cases v with
    | nil => simp only [shifts, Leads, mem_cells_cons]; grind [displacement_cons]
    | cons a v =>
      simp only [shifts, Leads, split, ih (digit_lt hl (show b.toNat < n.toNat by omega)) hy]
      constructor
      · rintro ⟨fits, x, hx, rfl, bit⟩
        obtain ⟨inside, bit⟩ := (testBit_shifting fits hl hb (index_lt hx)).1 bit
        exact ⟨(b - a) :: x, cons_mem_cells.2 ⟨inside, hx⟩, by simp; omega, split .. ▸ bit⟩
      · rintro ⟨_, hx, same, bit⟩
        obtain ⟨c, x, rfl, hc, hx⟩ := mem_cells_cons.1 hx
        obtain ⟨rfl, rfl⟩ := List.cons.inj same
        have fits : (b - c).natAbs < n := by omega
        refine ⟨fits, x, hx, rfl, (testBit_shifting fits hl hb (index_lt hx)).2 ?_⟩
        rw [Int.sub_sub_self, ← split]
        exact ⟨hc, bit⟩

/-! ## One move, and many -/

structure Sweep where
  automata : List State
  stages : List (Stage Nat)
  full : Nat

variable (X : Piece) [Regular X]

def sweep (B : Board) : Sweep := ⟨automata X B, shifts (longestStep X B) 1 B, ones (size B)⟩

/-- A set, with the cells that are one move from it. -/
def Sweep.spread (s : Sweep) (S : Nat) : Nat :=
  if S = s.full then S else
    S ||| s.full &&& s.automata.foldl (fun T start => (run (· ||| ·) s.stages [(start, S)]).foldl (· ||| ·) T) 0

variable {X}

theorem has_full (h : x ∈ cells B) : Has B (ones (size B)) x := by simp [Has, ones_eq, index_lt h]

theorem testBit_foldl {α : Type} {f : Nat → α → Nat} {p : α → Prop} {j : Nat}
    (each : ∀ T a, (f T a).testBit j ↔ T.testBit j ∨ p a) (l : List α) (T : Nat) :
    (l.foldl f T).testBit j ↔ T.testBit j ∨ ∃ a ∈ l, p a := by
  induction l generalizing T <;> simp [*, or_assoc]

theorem has_spread (hy : y ∈ cells B) :
    Has B ((sweep X B).spread S) y ↔ Has B S y ∨ ∃ x, Has B S x ∧ Attacks X B x y := by
  have full := has_full hy
  have one (T start) : ((run (· ||| ·) (sweep X B).stages [(start, S)]).foldl (· ||| ·) T).testBit (index B y) ↔
      T.testBit (index B y) ∨ ∃ x ∈ cells B, start.Accepts (displacement x y) ∧ Has B S x := by
    have leads := fun v => leads_shifts (S := S) (most := longestStep X B) (v := v) Nat.one_pos hy
    simp only [Nat.zero_add, Nat.one_mul] at leads
    rw [testBit_foldl (p := (·.testBit (index B y))) (by simp), sweep, exists_run (by simp) shifts_distribute]
    simp only [List.mem_singleton, exists_eq_left, leads, Has]
    grind
  unfold Sweep.spread
  split
  · simp_all [sweep]
  · rw [Has, Nat.testBit_or, Nat.testBit_and, show (sweep X B).full.testBit _ = true from full, Bool.or_eq_true,
      Bool.true_and, testBit_foldl one, Nat.zero_testBit]
    constructor
    · rintro (old | ⟨⟨⟩⟩ | ⟨start, mem, x, hx, accepts, has⟩)
      · exact .inl old
      · obtain ⟨L, _, mem⟩ := List.mem_flatMap.1 mem
        rcases (Within.succ_iff (Int.le_refl 0)).1 (within_of_accepts mem hx hy accepts) with h | ⟨_, h, attacks⟩
        · exact .inl (Within.zero_iff.1 h ▸ has)
        · exact .inr ⟨_, Within.zero_iff.1 h ▸ has, attacks⟩
    · refine Or.imp id fun ⟨x, has, attacks⟩ => ?_
      obtain ⟨start, mem, accepts⟩ := attacks.accepted
      exact .inr ⟨start, mem, x, attacks.1, accepts, has⟩

/-- The set after 0, 1, 2, ... moves, until it stops growing. -/
def Sweep.levels (s : Sweep) : (fuel S : Nat) → List Nat
  | 0, S => [S]
  | fuel + 1, S => let T := s.spread S; if T = S then [S] else S :: s.levels fuel T

/-- The last level stands for all later ones. -/
def level : List Nat → Nat → Nat
  | [], _ => 0
  | [S], _ | S :: _, 0 => S
  | _ :: later, t + 1 => level later t

theorem level_levels {s : Sweep} {bits : Nat} (full : s.full < 2 ^ bits) (fuel S : Nat) (small : S < 2 ^ bits)
    (enough : 2 ^ bits ≤ fuel + S) :
    level (s.levels fuel S) 0 = S ∧ ∀ t, level (s.levels fuel S) (t + 1) = s.spread (level (s.levels fuel S) t) := by
  induction fuel generalizing S with
  | zero => omega
  | succ fuel ih =>
    have : S ≤ s.spread S ∧ s.spread S < 2 ^ bits := by
      unfold Sweep.spread
      split
      · omega
      · exact ⟨Nat.left_le_or, Nat.or_lt_two_pow small (Nat.lt_of_le_of_lt Nat.and_le_left full)⟩
    simp only [Sweep.levels]
    split
    · simp_all [level]
    · obtain ⟨first, next⟩ := ih _ this.2 (by omega)
      cases later : s.levels fuel (s.spread S) with
      | nil => cases fuel <;> grind [Sweep.levels]
      | cons => rw [later] at first next; exact ⟨rfl, fun | 0 => first | t + 1 => next t⟩

/-- The balls about a cell. Each is a larger number than the one before, so the fuel cannot run out. -/
def Sweep.balls (s : Sweep) (B : Board) (x : Cell) : List Nat := s.levels (s.full + 1) (1 <<< index B x)

theorem level_balls (hx : x ∈ cells B) : level ((sweep X B).balls B x) 0 = 1 <<< index B x ∧
    ∀ t, level ((sweep X B).balls B x) (t + 1) = (sweep X B).spread (level ((sweep X B).balls B x) t) := by
  have := Nat.two_pow_pos (size B)
  have : (sweep X B).full = 2 ^ size B - 1 := ones_eq _
  exact level_levels (bits := size B) (by omega) _ _
    (by rw [Nat.one_shiftLeft]; exact Nat.pow_lt_pow_right Nat.one_lt_two (index_lt hx)) (Nat.le_add_right_of_le
      (by omega))

/-- The sweep is exact. -/
theorem has_ball (hx : x ∈ cells B) (hy : y ∈ cells B) (t : Nat) :
    Has B (level ((sweep X B).balls B x) t) y ↔ Within X B t x y := by
  induction t generalizing y with
  | zero =>
    rw [(level_balls hx).1, Has, Nat.one_shiftLeft, Nat.testBit_two_pow, decide_eq_true_eq]
    exact ⟨fun h => Within.zero_iff.2 (index_inj hx hy h), fun h => congrArg _ (Within.zero_iff.1 h)⟩
  | succ t ih =>
    rw [(level_balls hx).2, has_spread hy, Int.natCast_succ, Within.succ_iff (by omega), ih hy]
    exact or_congr_right (exists_congr fun z => and_congr_left fun attacks => ih attacks.1)

theorem covers_iff : S &&& ones (size B) = ones (size B) ↔ ∀ x ∈ cells B, Has B S x := by
  refine ⟨fun h x hx => ?_, fun h => Nat.eq_of_testBit_eq fun j => ?_⟩
  · have := has_full hx
    rw [← h, Has, Nat.testBit_and, Bool.and_eq_true] at this
    exact this.1
  · have := @index_onto B j
    simp only [Nat.testBit_and, ones_eq, Nat.testBit_two_pow_sub_one]
    grind [Has]

end Chess
