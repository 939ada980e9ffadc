"""Statements whose exports .ci/lean builds. Between them they use each checker and each form of statement."""

GOLD = "moves((0,1), (1,1), (-1,1), (1,0), (-1,0), (0,-1))"

# The theorem of each, and whether it trusts the compiler.
HEADLINES = {
    "r_8^3(Q~) >= 3": ("radius Qtilde (cube 8 3) ≥ 3", False),
    "d_n^3(Q) = 2 for n in 2..5": ("¬ (∀ n ∈ range 2 5, diameter Q (cube n 3) = 2)", False),
    "closed_tour(N, 8, 2)": ("ClosedTour N (cube 8 2)", False),
    "d_10^60(Q) <= 3": ("diameter Q (cube 10 60) ≤ 3", False),
    "d_501^31(N) >= 5168": ("diameter N (cube 501 31) ≥ 5168", False),
    "let a(k) = least n >= 1: d_n^k(Q) = k; a(4) = 18": (
        "(least fun n => n ≥ 1 ∧ diameter Q (cube n 4) = 4) = 18",
        True,
    ),
    "d_n^k(N) = floor((k(n-1) + 4)/3) for n >= 4, k >= 2 where n + k > 6": (
        "∀ n : Int, n ≥ 4 → ∀ k : Int, k ≥ 2 → n + k > 6 → diameter N (cube n k) = ((k * (n - 1) + 4) / 3 : Int)",
        True,
    ),
}

STATEMENTS = [
    # pieces
    f"d_4^2({GOLD}) = 6 and r_4^2(slides((0,1), (1,0))) = 2",
    "d_6^2(limited(rook, 3)) = 4 and d_5^2(nightrider) < inf",
    "r_3^3(R) = 2 and r_3^2(P) = inf and r_3^2(N) = inf",
    "r_4^2(X) <= d_4^2(X) for X in {K, N, Q}",
    "d_4^2(leaper(1, m)) < inf iff m != 1 and m != 3 for m in 0..3",
    # logic and arithmetic
    "d_4^2(N) - r_4^2(N) = 1 and not d_4^2(N) mod 2 = 0",
    "sum(d_n^2(K) for n in 1..4) = 6 and count(d_n^2(Q) = 2 for n in 1..4) = 2",
    "d_n^2(N) <= 2n/3 + 1 for n in 5..6",
    "max(e_3^2(K; x) for x in C(3,2)) = 2",
    "distance(K, 3, x, y) = max(abs(x[1] - y[1]), abs(x[2] - y[2])) for x in C(3,2), y in C(3,2)",
    "d_n^2(N) = n for n >= 4",
    "(least n in 1..3: d_n^2(K) > 5) = inf",
    "ceil(2n/3) = floor((2n + 2)/3) for n >= 0",
    # placements and tours
    "domination(Q, 5, 2) = 3 and independence(N, 4, 2) = 8",
    "exists A subset C(8,2): size(A) = 8 and independent(Q, C(8,2), A) and a1 in A",
    "open_tour(N, 3x4) and not open_tour(N, 4, 2) and not closed_tour(N, 3x8) and not closed_tour(N, 3x5)",
    # large boards
    "d_10^60(Q) = 3",
    "r_9^50(Q) <= 2",
    "d_8^100(N) = 234",
    "r_1000000^4(Q) = 4",
    "distance(Q, 10^6, (0,0,0,0), (123,45678,901234,5555)) = 4",
    # every n or k
    "d_8^k(R) <= 6 for k >= 2",
    "d_6^k(Q) = 3 for k >= 3",
    "d_n^k(K) = n - 1 for n >= 1, k >= 1",
    "d_n^k(Q) >= 3 for n >= 6, k >= 3",
    "d_n^k(wazir) = k n - k for n >= 1, k >= 1",
    "d_n^2(B~) = inf for n >= 2",
    "d_n^k(Q) <= d_n^k(R~) and r_n^k(N) <= d_n^k(N) for n >= 1, k >= 1",
    "not (exists n >= 6: d_n^3(Q) = 2)",
]

# Under tests/certificates. Those of format_1 hold no proof until they are elaborated.
STORED = [
    *["axiswise", "blocks", "branching", "case", "congruence", "cover", "cover_every_dimension", "displacement"],
    *["enclosure", "inclusion", "landmarks", "layers", "margins", "no_path", "no_placement", "no_plan", "no_tour"],
    *["order", "path", "pigeonhole", "placement", "projection", "search", "separator", "solution", "spanning_cover"],
    *["tour", "volume", "weights", "lemma_proof", "lemma_proof-2", "lemma_proof-3", "lemma_proof-10"],
    *["format_1/007", "format_1/023", "format_1/049", "format_1/050", "format_1/rule-lemmas"],
]
