import Chess.Moves

/-! # Projection: a path, seen on some of the axes, is a path that is no longer -/
namespace Chess

variable {X Y Z : Piece} {B : Board} {x y v s : List Int} {kept : List Bool} {k : Nat}

/-- The entries at which `kept` is true. Past its end, none is kept. -/
def select : List Bool → List Int → List Int
  | true :: kept, a :: x => a :: select kept x
  | false :: kept, _ :: x => select kept x
  | _, _ => []

theorem select_sublist : (select kept x).Sublist x := by fun_induction select kept x <;> simp [*]

theorem select_first (j : Nat) : select (List.replicate j true) x = x.take j := by
  induction j generalizing x <;> cases x <;> simp [select, List.replicate_succ, *]

/-- On the kept axes, the displacement is a move of `Y` or stands still. -/
def Projects (kept : List Bool) (Y : Piece) (v : List Int) : Prop := longest (select kept v) ≠ 0 → Y (select kept v)

theorem Always.select_onto (h : Always X B.length (Projects kept Y)) (proper : Proper B) :
    Onto X B (select kept) Y (select kept B) := by
  have mem (kept B) : ∀ x ∈ cells B, select kept x ∈ cells (select kept B) := by
    clear h proper
    induction kept generalizing B with
    | nil => simp [select]
    | cons keep kept ih => cases keep <;> cases B <;> rintro (_ | _) <;> simp +contextual [select, ih]
  refine ⟨mem kept B, ?_, fun x y attacks => .step (mem _ _ x attacks.1) (mem _ _ y attacks.2.1) fun differ => ?_⟩
  · clear h mem
    induction B generalizing kept with
    | nil => rcases kept with _ | ⟨_ | _⟩ <;> simp [select]
    | cons n B ih =>
      obtain ⟨_, rest⟩ := List.forall_mem_cons.1 proper
      intro z hz
      rcases kept with _ | ⟨_ | _, kept⟩
      · exact ⟨_, proper.exists_cell.choose_spec, by simp_all [select]⟩
      · obtain ⟨x, hx, same⟩ := ih rest z hz
        exact ⟨0 :: x, cons_mem_cells.2 ⟨by omega, hx⟩, same⟩
      · obtain ⟨a, z, rfl, ha, hz⟩ := mem_cells_cons.1 hz
        obtain ⟨x, hx, rfl⟩ := ih rest z hz
        exact ⟨a :: x, cons_mem_cells.2 ⟨ha, hx⟩, rfl⟩
  · have commutes (kept) (x y : Cell) : displacement (select kept x) (select kept y) =
      select kept (displacement x y) := by
      induction kept generalizing x y with
      | nil => rfl
      | cons keep kept ih =>
        cases keep <;> cases x <;> cases y <;> simp only [select, displacement_cons, displacement_nil, ih] <;>
          exact List.zipWith_nil_right
    have moves :=
      mt (stands_still ((length_of_mem (mem kept _ x attacks.1)).trans (length_of_mem (mem _ _ y attacks.2.1)).symm)).1
      differ
    rw [commutes] at *
    exact h.of_attacks attacks moves

/-- Onto the first `j` axes of a cube. -/
theorem Always.cube_onto {n k : Int} {j : Nat} (h : Always X k.toNat (Projects (List.replicate j true) Y))
    (check : 1 ≤ n ∧ j ≤ k) :
    Onto X (cube n k) (select (List.replicate j true)) Y (cube n j) := by
  have := select_onto (B := cube n k) (length_cube ▸ h) (.cube check.1)
  rwa [select_first, show (cube n k).take j = cube n j by simp [cube]; omega] at this

theorem steps_select : (steps (select kept v)).Sublist (steps v) := (select_sublist.map _).filter _

namespace Always

theorem queen_projects : Always Q k (Projects kept Q) :=
  fun _ _ _ h _ a ha b hb => h a (steps_select.mem ha) b (steps_select.mem hb)

theorem king_projects : Always K k (Projects kept K) := fun _ _ _ h _ a mem => h a (select_sublist.mem mem)

theorem slider_projects {a b : Int} : Always (slider a b) k (Projects kept (slider 1 b)) :=
  fun v length moves h some => by
  have := List.length_pos_of_mem (longest_mem some)
  have := (@steps_select v kept).length_le
  exact ⟨queen_projects v length moves h.1 some, by have := h.2; unfold moving at *; omega⟩

theorem bar_projects : Always Bbar k (Projects kept Bbar) :=
  fun v length moves h some => ⟨queen_projects v length moves h.1 some, mt select_sublist.mem h.2⟩

theorem R_projects : Always R k (Projects (true :: true :: kept) R) := fun v length moves h some =>
  ⟨queen_projects v length moves h.1 some, by rcases v with _ | ⟨_, _ | _⟩ <;> simpa [select] using h.2⟩

theorem B_projects : Always Chess.B k (Projects (true :: true :: kept) Chess.B) := fun v length moves h some =>
  ⟨queen_projects v length moves h.1 some, by rcases v with _ | ⟨_, _ | _⟩ <;> simpa [select] using h.2⟩

/-- The image may have more moves than are needed. -/
theorem widen (h : Always X k (Projects kept Y)) (includes : ∀ j, Always Y j Z) : Always X k (Projects kept Z) :=
  fun v length moves legal some => includes _ _ rfl some (h v length moves legal some)

def parts : List Nat → List (List Nat)
  | [] => [[]]
  | m :: l => (parts l).flatMap fun part => [part, m :: part]

/-- Some steps of a leap are left, and the image has a move with those. -/
theorem leaper_projects [Regular Y] [BySteps Y] (check : ∀ part ∈ (parts (steps s)).map (·.map Int.ofNat),
    longest part ≠ 0 → ∃ t ∈ Regular.starts Y (longest part), t.Accepts part) : Always (leaper s) k
        (Projects kept Y) := by
  intro v _ _ leap some
  obtain ⟨part, same, sublist⟩ := List.exists_perm_sublist (@steps_select v kept) leap
  have listed {part l : List Nat} (h : part.Sublist l) : part ∈ parts l := by induction h <;> grind [parts]
  have own : steps (part.map Int.ofNat) = part := by
    simpa [steps, Function.comp_def] using fun m mem => (mem_steps.1 (sublist.mem mem)).1
  rw [← own] at same
  rw [← longest_of_perm same] at some
  obtain ⟨_, mem, accepts⟩ := check _ (List.mem_map_of_mem (listed sublist)) some
  exact BySteps.of_steps same (Regular.sound mem accepts some)

end Always
end Chess
