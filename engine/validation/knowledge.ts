// Known links, matched to the traits of one analysis.
import type { KnownGroup } from '../formats/knownLinks.ts';
import type { NameIndex } from '../study/names.ts';
import { counted } from '../words/numbers.ts';

/** As in INSIG1_KO_UP or "Insig1 targets". */
const AFTER_A_REGULATOR = /^(.+?)[_ .-]+(ko|kd|oe|knock\w*|del\w*|mut\w*|targets?|signature|up|dn|down)([_ .-]|$)/i;

export class Knowledge {
  readonly unmatched: { regulators: string[]; targets: string[] };
  readonly notes: string[] = [];
  private readonly targets = new Map<number, Set<number>>();
  /** For each trait, the undirected sets that it is in. */
  private readonly sets = new Map<number, Set<number>[]>();

  constructor(groups: KnownGroup[], traits: NameIndex) {
    const [regulators, targets] = [new Set<string>(), new Set<string>()];
    let setCount = 0;
    for (const { kind, name, members } of groups) {
      const own = new Set(members.flatMap((member) => traits.everyMatch(member)));
      for (const member of members) if (traits.everyMatch(member).length === 0) targets.add(member);
      const signatureOf = kind === 'set' ? AFTER_A_REGULATOR.exec(name)?.[1] : name;
      const sources = [name, signatureOf ?? '']
        .map((written) => traits.everyMatch(written))
        .find(({ length }) => length > 0);
      for (const source of sources ?? []) this.targets.set(source, own.union(this.targets.get(source) ?? new Set()));
      if (sources) continue;
      // The targets of a regulator that was not measured are no evidence of links among themselves.
      if (signatureOf !== undefined) regulators.add(name);
      else {
        setCount++;
        for (const member of own) (this.sets.get(member) ?? this.sets.set(member, []).get(member)!).push(own);
      }
    }
    this.unmatched = { regulators: [...regulators], targets: [...targets] };
    if (setCount > 0)
      this.notes.push(
        `${counted(setCount, 'set or link has', 'sets or links have')} no direction: these confirm that two traits belong together, not which drives which, and their members count as tested.`,
      );
  }

  isTested(trait: number): boolean {
    return this.targets.has(trait) || this.sets.has(trait);
  }

  links(source: number, target: number): boolean {
    return (
      Boolean(this.targets.get(source)?.has(target)) || Boolean(this.sets.get(source)?.some((set) => set.has(target)))
    );
  }

  /** A place among the four statuses. */
  statusOf(source: number, target: number): number {
    if (this.links(source, target)) return 0;
    return this.links(target, source) ? 1 : this.isTested(source) ? 2 : 3;
  }
}
