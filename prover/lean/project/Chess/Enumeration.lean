import Chess.Pieces

/-!
# Template enumeration

Only the steps that each move offers are kept. Each path follows such a template, so if none takes the coordinate pair
of every axis, there is no path. The last moves are tried one by one, and the ways to make the first are the bits of a
set.
-/
namespace Chess

open Extended

variable {X : Piece} {B : Board} {x y v : Cell} {n a b : Int} {options template : List (List Int)}

def State.letters : State → List Int
  | leap left => 0 :: left.flatMap fun (m : Nat) => [(m : Int), -(m : Int)]
  | exactly left => left
  | squares left => range (-left) left
  | line letters _ => 0 :: letters
  | limited most rest => rest.letters.filter (·.natAbs ≤ most)

theorem State.mem_letters {s : State} (accepts : s.Accepts v) (mem : a ∈ v) : a ∈ s.letters := by
  induction s with
  | leap left =>
    have := fun h => accepts.mem_iff.1 (mem_steps.2 ⟨h, a, mem, rfl⟩)
    grind [letters]
  | exactly left => exact accepts ▸ mem
  | squares left =>
    have := longest_squared_le v
    have := Nat.le_mul_self (longest v)
    have := longest_le.1 (Nat.le_refl _) a mem
    simp only [letters, Accepts, mem_range] at *
    omega
  | line letters axes => exact accepts.1 a mem
  | limited most rest ih => exact List.mem_filter.2 ⟨ih accepts.1, decide_eq_true (longest_le.1 accepts.2 a mem)⟩

/-- Steps from the template's moves, of which the last is listed first, lead from `a` to `b` within a side of `n`. -/
def Takes (n a : Int) : List (List Int) → Int → Prop
  | [], b => b = a
  | letters :: earlier, b => ∃ m ∈ letters, (0 ≤ b - m ∧ b - m < n) ∧ Takes n a earlier (b - m)

theorem Within.exists_template [Regular X] {t : Nat} (h : Within X B t x y) (hy : y ∈ cells B) :
    ∃ template : List (List Int), template.length = t ∧
      (∀ letters ∈ template, letters ∈ [0] :: (automata X B).map (·.letters)) ∧
      ∀ i < B.length, Takes B⟦i⟧ x⟦i⟧ template y⟦i⟧ := by
  induction t generalizing y with
  | zero => exact ⟨[], rfl, nofun, fun i _ => Within.zero_iff.1 h ▸ rfl⟩
  | succ t ih =>
    obtain h | ⟨z, h, attacks⟩ := (Within.succ_iff (Int.natCast_nonneg t)).1 h
    · obtain ⟨template, length, listed, takes⟩ := ih h hy
      exact ⟨[0] :: template, by simpa, List.forall_mem_cons.2 ⟨.head _, listed⟩,
        fun i hi => ⟨0, .head _, by simpa using ⟨(mem_cells.1 hy).2 i hi, takes i hi⟩⟩⟩
    · obtain ⟨template, length, listed, takes⟩ := ih h attacks.1
      obtain ⟨s, mem, accepts⟩ := attacks.accepted
      refine ⟨s.letters ::
        template, by simpa, List.forall_mem_cons.2 ⟨.tail _ (List.mem_map_of_mem mem), listed⟩, fun i hi => ?_⟩
      have := all_entries.1 (fun _ => State.mem_letters accepts) i
        (by simpa [length_of_mem hy, length_of_mem attacks.1])
      rw [entry_displacement (length_of_mem attacks.1 ▸ hi) (length_of_mem hy ▸ hi)] at this
      exact ⟨_, this, by simpa only [Int.sub_sub_self] using ⟨(mem_cells.1 attacks.1).2 i hi, takes i hi⟩⟩

def gather (table : Array Nat) (places : List Int) : Nat :=
  places.foldr (fun b S => if 0 ≤ b then table.getD b.toNat 0 ||| S else S) 0

theorem testBit_gather {table : Array Nat} {places : List Int} {j : Nat} (mem : b ∈ places) (nonneg : 0 ≤ b)
    (bit : (table.getD b.toNat 0).testBit j) : (gather table places).testBit j := by
  induction places with
  | nil => cases mem
  | cons c places ih => rw [gather, List.foldr, ← gather]; grind

/-- For each place, the templates of so many moves that take `a` there. -/
def reaching (options : List (List Int)) (n a : Int) : Nat → Array Nat
  | 0 => Array.ofFn (n := n.toNat) fun b => if (b : Nat) = a then 1 else 0
  | moves + 1 =>
    let earlier := reaching options n a moves
    let block := options.length ^ moves
    Array.ofFn (n := n.toNat) fun b => options.foldr
      (fun letters S => S <<< block ||| gather earlier (letters.map ((b : Nat) - ·))) 0

theorem exists_bit (listed : ∀ letters ∈ template, letters ∈ options) :
    ∃ j, ∀ n a b, 0 ≤ b ∧ b < n → Takes n a template b →
    ((reaching options n a template.length).getD b.toNat 0).testBit j := by
  induction template with
  | nil => exact ⟨0, fun n a b _ (same : b = a) => by simp [reaching, show b.toNat < n.toNat by omega]; grind⟩
  | cons letters template ih =>
    obtain ⟨mem, listed⟩ := List.forall_mem_cons.1 listed
    obtain ⟨j, bit⟩ := ih listed
    have shifted (block : Nat) : ∃ i, ∀ f : List Int → Nat, (f letters).testBit j →
        (options.foldr (fun letters S => S <<< block ||| f letters) 0).testBit i := by
      clear bit ih listed ‹∀ _ ∈ _ :: _, _›
      induction mem with
      | head => exact ⟨j, by simp +contextual⟩
      | tail _ _ ih => obtain ⟨i, bit⟩ := ih; exact ⟨i + block, fun f h => by simp [bit f h]⟩
    obtain ⟨i, shifted⟩ := shifted (options.length ^ template.length)
    refine ⟨i, fun n a b _ ⟨m, mem, inside, takes⟩ => ?_⟩
    rw [List.length_cons, reaching, Array.getD_eq_getD_getElem?, Array.getElem?_ofFn, dif_pos (by omega)]
    exact shifted _ (testBit_gather (List.mem_map.2 ⟨m, mem, by simp only; omega⟩) inside.1 (bit n a _ inside takes))

/-- Whether a template may take each axis to one of its places. Each axis has its table for the first moves. -/
def mayJoin (options : List (List Int)) : (later : Nat) → List (Array Nat × List Int) → Bool
  | 0, [] => true
  | 0, first :: axes =>
      axes.foldl (fun S axis => if S = 0 then 0 else S &&& gather axis.1 axis.2) (gather first.1 first.2) != 0
  | later + 1, axes => options.any fun letters => mayJoin options later <| axes.map fun (table, places) =>
    (table, (places.flatMap fun b => letters.map (b - ·)).filter fun (b : Int) => 0 ≤ b ∧ b < table.size)

theorem mayJoin_of_takes {first : Nat} (later : Nat) (places : Nat → List Int)
    (listed : ∀ letters ∈ template, letters ∈ options)
    (length : template.length = first + later)
    (takes : ∀ i < B.length, ∃ b ∈ places i, (0 ≤ b ∧ b < B⟦i⟧) ∧ Takes B⟦i⟧ x⟦i⟧ template b) :
    mayJoin options later ((List.range B.length).map fun i => (reaching options B⟦i⟧ x⟦i⟧ first, places i)) := by
  induction later generalizing template places with
  | zero =>
    obtain ⟨j, bit⟩ := exists_bit listed
    have all : ∀ axis ∈ (List.range B.length).map fun i => (reaching options B⟦i⟧ x⟦i⟧ first, places i),
        (gather axis.1 axis.2).testBit j := List.forall_mem_map.2 fun i hi => by
      obtain ⟨b, mem, inside, takes⟩ := takes i (List.mem_range.1 hi)
      exact testBit_gather mem inside.1 (by simpa only [length, Nat.add_zero] using bit _ _ b inside takes)
    generalize List.map _ (List.range B.length) = axes at all
    obtain _ | ⟨first, axes⟩ := axes; · rfl
    obtain ⟨start, all⟩ := List.forall_mem_cons.1 all
    have := List.foldlRecOn (motive := (·.testBit j)) axes
      (fun S axis => if S = 0 then 0 else S &&& gather axis.1 axis.2) start
      fun S bit axis mem => by split <;> simp_all only [Nat.testBit_and, Bool.and_self]
    exact bne_iff_ne.2 fun zero => by simp [zero] at this
  | succ later ih =>
    obtain _ | ⟨letters, template⟩ := template; · cases length
    obtain ⟨mem, listed⟩ := List.forall_mem_cons.1 listed
    refine List.any_eq_true.2 ⟨letters, mem, ?_⟩
    rw [List.map_map]
    refine ih _ listed (Nat.succ.inj length) fun i hi => ?_
    obtain ⟨b, mem, _, m, letter, inside, takes⟩ := takes i hi
    have : (reaching options B⟦i⟧ x⟦i⟧ first).size = B⟦i⟧.toNat := by cases first <;> simp [reaching]
    exact ⟨b - m, List.mem_filter.2 ⟨List.mem_flatMap.2 ⟨b, mem, List.mem_map_of_mem letter⟩,
      decide_eq_true (by rw [this]; omega)⟩, inside, takes⟩

theorem distance_by_enumeration [Regular X] (first later : Nat) (check : y ∈ cells B ∧
    let options := ([0] :: (automata X B).map (·.letters)).eraseDups
    !mayJoin options later ((List.range B.length).map fun i => (reaching options B⟦i⟧ x⟦i⟧ first, [y⟦i⟧]))) :
    (first + later + 1 : Int) ≤ distance X B x y := le_of_not_le fun h => by
  obtain ⟨template, length, listed, takes⟩ :=
    ((distance_le.1 h).mono (t := (first + later : Nat)) (by omega)).exists_template check.1
  have := mayJoin_of_takes later (fun i => [y⟦i⟧]) (fun _ mem => List.mem_eraseDups.2 (listed _ mem)) length
    fun i hi => ⟨_, .head _, (mem_cells.1 check.1).2 i hi, takes i hi⟩
  simpa only [this, Bool.not_true, Bool.false_eq_true] using check.2

end Chess
