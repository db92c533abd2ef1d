import type { Anchor, AnchorSet } from './anchors.ts';

const FLAG_VALUES = 8;

/** Numbers distinct sets of anchors. Set 0 is the empty one, and every other is an earlier set with one more anchor. */
export class AnchorSetTree {
  /** For each set from 1: the earlier set, and then the anchor's marker and flags as one number. */
  readonly branches: number[] = [];
  private readonly longer: (Map<number, number> | undefined)[] = [undefined];

  get count(): number {
    return this.longer.length;
  }

  numberOf({ count, markers, flags }: AnchorSet): number {
    let set = 0;
    for (let i = 0; i < count; i++) set = this.extended(set, markers[i] * FLAG_VALUES + flags[i]);
    return set;
  }

  /** Takes in another tree's branches, and returns the number that each of its sets has here. */
  graft(branches: Int32Array): Int32Array {
    const numbers = new Int32Array(1 + branches.length / 2);
    for (let set = 1; set < numbers.length; set++)
      numbers[set] = this.extended(numbers[branches[2 * set - 2]], branches[2 * set - 1]);
    return numbers;
  }

  anchorsOf(set: number): Anchor[] {
    if (set === 0) return [];
    const anchor = this.branches[2 * set - 1];
    const last = { marker: Math.floor(anchor / FLAG_VALUES), flags: anchor % FLAG_VALUES };
    return [...this.anchorsOf(this.branches[2 * set - 2]), last];
  }

  private extended(set: number, anchor: number): number {
    const longer = (this.longer[set] ??= new Map<number, number>());
    let next = longer.get(anchor);
    if (next === undefined) {
      longer.set(anchor, (next = this.longer.push(undefined) - 1));
      this.branches.push(set, anchor);
    }
    return next;
  }
}
