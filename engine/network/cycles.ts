// The structure of a set of arrows: which lie on cycles, and which a longer path already explains.
import type { Ends } from './pairIndex.ts';

function successors(
  count: number,
  arrows: Iterable<number>,
  from: (arrow: number) => number,
  to: (arrow: number) => number,
): number[][] {
  const lists = Array.from({ length: count }, (): number[] => []);
  for (const arrow of arrows) lists[from(arrow)].push(to(arrow));
  return lists;
}

/**
 * Numbers the traits so that two share a number only if each can reach the other, and arrows between different numbers
 * always point to the lower. Tarjan's algorithm, with its own stack because paths can be thousands long.
 */
export function stronglyConnected({ source, target }: Ends, arrows: Iterable<number>, traitCount: number): Int32Array {
  const next = successors(
    traitCount,
    arrows,
    (arrow) => source[arrow],
    (arrow) => target[arrow],
  );
  const component = new Int32Array(traitCount).fill(-1);
  const [visited, lowest, followed] = [0, 1, 2].map(() => new Int32Array(traitCount));
  const open: number[] = [];
  let [visits, components] = [0, 0];
  for (let root = 0; root < traitCount; root++) {
    for (const path = visited[root] ? [] : [root]; path.length > 0;) {
      const trait = path.at(-1)!;
      if (!visited[trait]) {
        visited[trait] = lowest[trait] = ++visits;
        open.push(trait);
      }
      if (followed[trait] < next[trait].length) {
        const child = next[trait][followed[trait]];
        if (!visited[child]) {
          path.push(child);
          continue;
        }
        if (component[child] < 0) lowest[trait] = Math.min(lowest[trait], lowest[child]);
        followed[trait]++;
        continue;
      }
      path.pop();
      if (lowest[trait] < visited[trait]) continue;
      for (const member of open.splice(open.lastIndexOf(trait))) component[member] = components;
      components++;
    }
  }
  return component;
}

export function arrowsOnCycles(ends: Ends, arrows: Int32Array, traitCount: number): Int32Array {
  const component = stronglyConnected(ends, arrows, traitCount);
  return arrows.filter((arrow) => component[ends.source[arrow]] === component[ends.target[arrow]]);
}

/**
 * The arrows A -> C for which there is also a path A -> B -> ... -> C. Removing them all leaves every trait upstream of
 * the same traits. Traits that share a cycle count as one, and the arrows among them are never removed, since each could
 * explain another.
 */
export function explainedArrows(ends: Ends, arrows: Int32Array, traitCount: number): Int32Array {
  const component = stronglyConnected(ends, arrows, traitCount);
  const between = arrows.filter((arrow) => component[ends.source[arrow]] !== component[ends.target[arrow]]);
  // Only components with an arrow get a bit, in the same order.
  const used = Int32Array.from(
    new Set([...between].flatMap((arrow) => [component[ends.source[arrow]], component[ends.target[arrow]]])),
  ).sort();
  const place = new Int32Array(traitCount);
  used.forEach((number, i) => (place[number] = i));
  const from = (arrow: number): number => place[component[ends.source[arrow]]];
  const to = (arrow: number): number => place[component[ends.target[arrow]]];

  const words = Math.ceil(used.length / 32);
  const reachable = new Int32Array(used.length * words);
  const explained: number[] = [];
  successors(used.length, between, from, (arrow) => arrow).forEach((outgoing, node) => {
    const own = reachable.subarray(node * words, (node + 1) * words);
    for (const arrow of outgoing) {
      const child = to(arrow);
      for (let word = 0; word <= child >> 5; word++) own[word] |= reachable[child * words + word];
    }
    for (const arrow of outgoing) if ((own[to(arrow) >> 5] >> (to(arrow) & 31)) & 1) explained.push(arrow);
    for (const arrow of outgoing) own[to(arrow) >> 5] |= 1 << (to(arrow) & 31);
  });
  return Int32Array.from(explained);
}
