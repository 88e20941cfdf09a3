"""Under @Efficient, an answer of a higher order fails and is told both orders. One of the same order never does."""

import pytest

from tests.support import checks, mostly_slow

LOG, ROOT, N, N_LOG_N, SQUARE, CUBE, EXPONENTIAL = "log n", "\u221an", "n", "n log n", "n\u00b2", "n\u00b3", "2\u207f"

# A header, a description, the solution's order and body, and then each answer's.
QUESTIONS = {
    "search": (
        "boolean f(int[] a, int key)",
        "It takes a sorted array.",
        (
            LOG,
            """
            int lo = 0, hi = a.length;
            while (lo < hi) {
              int m = (lo + hi) / 2;
              if (a[m] == key) return true;
              if (a[m] < key) lo = m + 1;
              else hi = m;
            }
            return false;
            """,
        ),
        (LOG, "return Arrays.binarySearch(a, key) >= 0;"),
        (
            LOG,
            """
            int at = -1;
            for (int step = Integer.highestOneBit(a.length); step > 0; step /= 2)
              if (at + step < a.length && a[at + step] <= key) at += step;
            return at >= 0 && a[at] == key;
            """,
        ),
        (
            ROOT,
            """
            int step = Math.max(1, (int) Math.sqrt(a.length)), i = 0;
            while (i + step < a.length && a[i + step] <= key) i += step;
            for (int j = i; j < a.length && j <= i + step; j++)
              if (a[j] == key) return true;
            return false;
            """,
        ),
        (N, "for (int x : a) if (x == key) return true; return false;"),
        (N, "return Arrays.stream(a).anyMatch(x -> x == key);"),
        (N, "return Arrays.binarySearch(a.clone(), key) >= 0;"),
        (N_LOG_N, "Set<Integer> all = new TreeSet<>(); for (int x : a) all.add(x); return all.contains(key);"),
    ),
    "prime": (
        "boolean f(int n)",
        "It takes a number from 2 to 1000000.",
        (ROOT, "for (int d = 2; d * d <= n; d++) if (n % d == 0) return false; return true;"),
        (
            ROOT,
            """
            if (n % 2 == 0) return n == 2;
            for (int d = 3; d <= Math.sqrt(n); d += 2)
              if (n % d == 0) return false;
            return true;
            """,
        ),
        (ROOT, "int divisors = 0; for (int d = 1; d * d <= n; d++) if (n % d == 0) divisors++; return divisors == 1;"),
        (N, "for (int d = 2; d < n; d++) if (n % d == 0) return false; return true;"),
        (N, "for (int d = 2; d <= n / 2; d++) if (n % d == 0) return false; return true;"),
        (N, "return java.util.stream.IntStream.range(2, n).filter(d -> n % d == 0).count() == 0;"),
    ),
    "gcd": (
        "int f(int a, int b)",
        "It takes two positive numbers.",
        (LOG, "while (b != 0) { int r = a % b; a = b; b = r; } return a;"),
        (LOG, "return b == 0 ? a : f(b, a % b);"),
        (N, "while (a != b) { if (a > b) a -= b; else b -= a; } return a;"),
        (N, "int d = Math.min(a, b); while (a % d != 0 || b % d != 0) d--; return d;"),
    ),
    "fibonacci": (
        "long f(int n)",
        "It takes a number from 0 to 90.",
        (N, "long a = 0, b = 1; for (int i = 0; i < n; i++) { b += a; a = b - a; } return a;"),
        (
            N,
            """
            long[] t = new long[n + 2];
            t[1] = 1;
            for (int i = 2; i <= n; i++) t[i] = t[i - 1] + t[i - 2];
            return t[n];
            """,
        ),
        (
            SQUARE,
            """
            long[] t = new long[n + 1];
            for (int i = 1; i <= n; i++) {
              t[i] = 1;
              for (int j = 1; j <= i - 2; j++) t[i] += t[j];
            }
            return t[n];
            """,
        ),
        (EXPONENTIAL, "return n < 2 ? n : f(n - 1) + f(n - 2);"),
    ),
    "best stretch": (
        "long f(int[] a)",
        "The values are from -1000 to 1000.",
        (
            N,
            """
            long best = 0, run = 0;
            for (int x : a) {
              run = Math.max(0, run + x);
              best = Math.max(best, run);
            }
            return best;
            """,
        ),
        (
            N,
            """
            long[] sums = new long[a.length + 1];
            for (int i = 0; i < a.length; i++) sums[i + 1] = sums[i] + a[i];
            long best = 0, low = 0;
            for (long s : sums) {
              low = Math.min(low, s);
              best = Math.max(best, s - low);
            }
            return best;
            """,
        ),
        (
            N_LOG_N,
            # On one line: with a statement on each, the log factor is too small a share of the work to be seen.
            (
                "TreeSet<Long> sums = new TreeSet<>(List.of(0L)); long sum = 0, best = 0; "
                "for (int x : a) { sums.add(sum += x); best = Math.max(best, sum - sums.first()); } return best;"
            ),
        ),
        (
            SQUARE,
            """
            long best = 0;
            for (int i = 0; i < a.length; i++) {
              long sum = 0;
              for (int j = i; j < a.length; j++) best = Math.max(best, sum += a[j]);
            }
            return best;
            """,
        ),
        (
            CUBE,
            """
            long best = 0;
            for (int i = 0; i < a.length; i++)
              for (int j = i; j < a.length; j++) {
                long sum = 0;
                for (int k = i; k <= j; k++) sum += a[k];
                best = Math.max(best, sum);
              }
            return best;
            """,
        ),
    ),
    "sort": (
        "List<Integer> f(List<Integer> a)",
        "Return them in order.",
        (N_LOG_N, "List<Integer> b = new ArrayList<>(a); Collections.sort(b); return b;"),
        (N_LOG_N, "return a.stream().sorted().toList();"),
        (
            N_LOG_N,
            """
            Queue<Integer> heap = new PriorityQueue<>(a);
            List<Integer> b = new ArrayList<>();
            while (!heap.isEmpty()) b.add(heap.poll());
            return b;
            """,
        ),
        (
            N_LOG_N,
            """
            if (a.size() < 2) return a;
            List<Integer> l = f(a.subList(0, a.size() / 2)), r = f(a.subList(a.size() / 2, a.size()));
            List<Integer> b = new ArrayList<>();
            for (int i = 0, j = 0; b.size() < a.size(); )
              b.add(j == r.size() || i < l.size() && l.get(i) <= r.get(j) ? l.get(i++) : r.get(j++));
            return b;
            """,
        ),
        (
            SQUARE,
            """
            List<Integer> b = new ArrayList<>(a);
            for (int i = 1; i < b.size(); i++)
              for (int j = i; j > 0 && b.get(j - 1) > b.get(j); j--) Collections.swap(b, j, j - 1);
            return b;
            """,
        ),
        (
            SQUARE,
            """
            List<Integer> rest = new ArrayList<>(a), b = new ArrayList<>();
            while (!rest.isEmpty()) {
              Integer least = Collections.min(rest);
              rest.remove(least);
              b.add(least);
            }
            return b;
            """,
        ),
        (
            SQUARE,
            """
            if (a.size() < 2) return a;
            List<Integer> rest = a.subList(1, a.size());
            List<Integer> b = new ArrayList<>(f(rest.stream().filter(x -> x < a.get(0)).toList()));
            b.add(a.get(0));
            b.addAll(f(rest.stream().filter(x -> x >= a.get(0)).toList()));
            return b;
            """,
        ),
    ),
    "reverse": (
        "String f(String s)",
        "Reverse it.",
        (N, "return new StringBuilder(s).reverse().toString();"),
        (
            N,
            """
            char[] c = s.toCharArray();
            for (int i = 0; i < c.length; i++) c[i] = s.charAt(c.length - 1 - i);
            return new String(c);
            """,
        ),
        (
            N,
            """
            Deque<Character> stack = new ArrayDeque<>();
            for (char c : s.toCharArray()) stack.push(c);
            StringBuilder b = new StringBuilder();
            while (!stack.isEmpty()) b.append(stack.pop());
            return b.toString();
            """,
        ),
        (N_LOG_N, "return s.length() < 2 ? s : f(s.substring(s.length() / 2)) + f(s.substring(0, s.length() / 2));"),
        (SQUARE, 'String r = ""; for (char c : s.toCharArray()) r = c + r; return r;'),
        (
            SQUARE,
            """
            StringBuilder b = new StringBuilder();
            for (char c : s.toCharArray()) b.insert(0, c);
            return b.toString();
            """,
        ),
        (SQUARE, "return s.isEmpty() ? s : f(s.substring(1)) + s.charAt(0);"),
    ),
    "common": (
        "int f(List<Integer> a, List<Integer> b)",
        "Count the values of the first that the second has.",
        (
            N,
            """
            Set<Integer> all = new HashSet<>(b);
            int count = 0;
            for (int x : a)
              if (all.contains(x)) count++;
            return count;
            """,
        ),
        (
            N,
            """
            Map<Integer, Integer> m = new HashMap<>();
            for (int x : a) m.merge(x, 1, Integer::sum);
            int count = 0;
            for (int x : b) {
              count += m.getOrDefault(x, 0);
              m.remove(x);
            }
            return count;
            """,
        ),
        (
            N_LOG_N,
            """
            List<Integer> s = new ArrayList<>(b);
            s.sort(null);
            int count = 0;
            for (int x : a)
              if (Collections.binarySearch(s, x) >= 0) count++;
            return count;
            """,
        ),
        (SQUARE, "int count = 0; for (int x : a) if (b.contains(x)) count++; return count;"),
        (SQUARE, "List<Integer> kept = new ArrayList<>(a); kept.retainAll(b); return kept.size();"),
        (SQUARE, "return (int) a.stream().filter(b::contains).count();"),
        (
            SQUARE,
            """
            List<Integer> l = new LinkedList<>(a);
            Set<Integer> all = new HashSet<>(b);
            int count = 0;
            for (int i = 0; i < l.size(); i++)
              if (all.contains(l.get(i))) count++;
            return count;
            """,
        ),
    ),
    "positives": (
        "int f(int[] a)",
        "Count the values above zero.",
        (N, "int count = 0; for (int x : a) if (x > 0) count++; return count;"),
        (
            N,
            """
            int count = 0;
            for (int round = 0; round < 40; round++) {
              count = 0;
              for (int x : a)
                if (x > 0) count++;
            }
            return count;
            """,
        ),
        (N, "int[] spare = new int[50000]; for (int x : a) spare[x > 0 ? 1 : 0]++; return spare[1];"),
        (
            N_LOG_N,
            """
            int[] b = a.clone();
            Arrays.sort(b);
            int i = 0;
            while (i < b.length && b[i] <= 0) i++;
            return b.length - i;
            """,
        ),
        (SQUARE, "return a.length == 0 ? 0 : (a[0] > 0 ? 1 : 0) + f(Arrays.copyOfRange(a, 1, a.length));"),
        (
            EXPONENTIAL,
            (
                "return g(a, 0); } private int g(int[] a, int i) { "
                "return i == a.length ? 0 : Math.max(g(a, i + 1), g(a, i + 1) + (a[i] > 0 ? 1 : 0));"
            ),
        ),
    ),
}


@pytest.mark.parametrize("name", mostly_slow(QUESTIONS, every=9))
def test_orders_are_named(make, grader, name):
    header, description, (order, solution), *answers = QUESTIONS[name]
    question = make(
        f"@questioner.api.Efficient {header} {{ {solution} }}",
        marks="@Wrap",
        description=description,
        settings="maxMutationCount = 0, maxTestCount = 64",
    )
    assert f"no faster than {order}." in question.prompt("java")
    results = [grader.grade(question, f"{header} {{ {body} }}") for _, body in answers]
    told = [
        each.message.partition("does work of ")[2] if each.rule == "efficiency" else each.verdict for each in results
    ]
    assert told == [
        "correct" if own == order else f"about {own}, and the solution about {order}." for own, _ in answers
    ]


def test_without_the_annotation_it_is_a_finding(make, grader):
    header, description, (_, solution), *_ = QUESTIONS["search"]
    question = make(
        f"{header} {{ {solution} }}", marks="@Wrap", description=description, settings="maxMutationCount = 0"
    )
    result = grader.grade(question, f"{header} {{ for (int x : a) if (x == key) return true; return false; }}")
    assert "growth" in checks(result)
    assert "about n, and the solution about log n" in "".join(map(str, result.findings))


def test_the_bound_in_the_description_is_the_limit(make, grader):
    header, _, (_, solution), _, _, (_, by_sorting), *_ = QUESTIONS["positives"]
    question = make(
        f"@questioner.api.Efficient {header} {{ {solution} }}",
        marks="@Wrap",
        description="Count the values above zero, in O(n log n) time or better, and not O(n^2).",
        settings="maxMutationCount = 0, maxTestCount = 64",
    )
    assert "no faster than n log n." in question.prompt("java")
    assert grader.grade(question, f"{header} {{ {by_sorting} }}").verdict == "correct"
