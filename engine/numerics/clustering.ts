import { range } from './lists.ts';

/** Two clusters joined. Items are numbered from 0; the cluster made by merge k is count + k. */
export interface Merge {
  left: number;
  right: number;
  height: number;
}

/** Where the distance between items i and j, for i > j, lies in a list of the lower triangle. */
export function triangleIndex(i: number, j: number): number {
  return i > j ? (i * (i - 1)) / 2 + j : (j * (j - 1)) / 2 + i;
}

/** Average-linkage clustering by the nearest-neighbour chain, in quadratic time. The distances are overwritten. */
export function averageLinkageInPlace(distances: Float64Array, count: number): Merge[] {
  const sizes = new Int32Array(count).fill(1);
  const clusterAt = range(0, count);
  const merges: Merge[] = [];
  const chain: number[] = [];
  while (merges.length < count - 1) {
    if (chain.length === 0) chain.push(sizes.findIndex(Boolean));
    const tip = chain.at(-1)!;
    // The one before wins ties, or the chain could go round for ever.
    const before = chain.at(-2) ?? -1;
    let nearest = before;
    let height = before < 0 ? Infinity : distances[triangleIndex(tip, before)];
    for (let other = 0; other < count; other++) {
      if (sizes[other] === 0 || other === tip || distances[triangleIndex(tip, other)] >= height) continue;
      nearest = other;
      height = distances[triangleIndex(tip, other)];
    }
    if (nearest !== before) {
      chain.push(nearest);
      continue;
    }
    chain.length -= 2;
    const [kept, gone] = [Math.min(tip, before), Math.max(tip, before)];
    const weight = sizes[kept] / (sizes[kept] + sizes[gone]);
    for (let other = 0; other < count; other++) {
      if (sizes[other] === 0 || other === kept || other === gone) continue;
      const cell = triangleIndex(kept, other);
      distances[cell] = weight * distances[cell] + (1 - weight) * distances[triangleIndex(gone, other)];
    }
    merges.push({ left: clusterAt[kept], right: clusterAt[gone], height });
    clusterAt[kept] = count + merges.length - 1;
    sizes[kept] += sizes[gone];
    sizes[gone] = 0;
  }
  return merges;
}

/** The clusters that remain when the tree is cut at this height, each in the order of its leaves. */
export function cutTree(merges: Merge[], height: number): number[][] {
  const count = merges.length + 1;
  const clusters: number[][] = [];
  const waiting = [{ node: 2 * count - 2, cluster: null as number[] | null }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const merge = next.node >= count ? merges[next.node - count] : undefined;
    const cluster = next.cluster ?? (merge && merge.height > height ? null : clusters[clusters.push([]) - 1]);
    if (merge) waiting.push({ node: merge.right, cluster }, { node: merge.left, cluster });
    else cluster!.push(next.node);
  }
  return clusters;
}
