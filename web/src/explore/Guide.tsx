const LINES = [
  ["position n", "A position is one heap, called n. Two jars would be x, y."],
  ["move n - 3", "A move says what it leaves. It may not leave less than 0."],
  ["move n - k for k in 1..4", "One move for each k. Try also 1, 4 or 1.. or squares or primes."],
  ["move n // 2 if n % 2 == 0", "A move with a condition: halve an even heap."],
  ["move [a, n - a] for a in 1..n - 1", "Split the heap in two."],
  ["symmetric", "Each move works on the jars in any order."],
  ["require x != y", "Other positions are not allowed."],
  ["misere", "The player who cannot move wins. Otherwise that player loses."],
];

export function Guide() {
  return (
    <details>
      <summary>How to write rules</summary>
      <dl class="guide">
        {LINES.map(([line, meaning]) => (
          <>
            <dt>
              <code>{line}</code>
            </dt>
            <dd>{meaning}</dd>
          </>
        ))}
      </dl>
    </details>
  );
}
