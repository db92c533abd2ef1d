import type { Calls, CmstRequest, OrientRequest, StudyOverview } from '../../preload/contract.ts';

export const QUESTIONS = {
  set: { title: 'Orient a whole set', detail: 'Every correlated pair among the traits' },
  around: { title: 'What is upstream or downstream?', detail: 'One trait against all the others' },
  between: { title: 'Which of these drive those?', detail: 'Such as genes against clinical traits' },
  pair: { title: 'Does A drive B?', detail: 'One pair, tested in both directions' },
  scan: { title: 'Where do traits map?', detail: 'A genome scan, with peaks and hotspots' },
  cmst: { title: 'Which regulators drive targets?', detail: 'CMST, on traits that share a locus' },
};

/** A new analysis as it is being put together. */
export class Question {
  kind = $state<keyof typeof QUESTIONS>('set');
  looking = $state<'downstream' | 'upstream'>('downstream');
  /** The traits of each question, kept apart so that trying another question loses nothing. */
  traits = $state({
    set: [],
    around: [],
    drivers: [],
    responders: [],
    a: [],
    b: [],
    scan: [],
    regulators: [],
  } as Record<string, string[]>);
  anchors = $state<{ trait: string[]; markers: string[] }[]>([]);
  where = $state<NonNullable<OrientRequest['where']>>([]);
  /** Sample attributes and traits to regress out. */
  groups = $state<string[]>([]);
  numbers = $state<string[]>([]);
  settings = $state<OrientRequest>({ preset: 'default' });
  mapping = $state<{ threshold?: number | null; interact: string }>({ interact: '' });
  tests = $state<CmstRequest>({ test: 'joint', penalty: 'bic', cit: false });
  private readonly sex: string[];

  constructor({ attributes }: StudyOverview) {
    this.sex = attributes
      .filter(({ name, labels }) => name === 'sex' && labels && labels.length > 1)
      .map(({ name }) => name);
    this.groups = this.sex;
  }

  get complete(): boolean {
    const { set, around, drivers, responders, a, b } = this.traits;
    const needs = {
      set: set.length !== 1,
      around: around.length > 0,
      between: drivers.length + responders.length > 0,
      pair: a.length + b.length === 2,
      scan: true,
      cmst: true,
    };
    return needs[this.kind];
  }

  get orienting(): boolean {
    return this.kind !== 'scan' && this.kind !== 'cmst';
  }

  usePreset(preset: OrientRequest['preset']): void {
    const { title, minCor, seed, hiddenFactors } = this.settings;
    this.settings = { preset, title, minCor, seed, hiddenFactors };
    this.groups = [...(preset === 'paper' ? [] : this.sex), ...this.groups.filter((name) => !this.sex.includes(name))];
  }

  /** Whether anything that is folded away differs from its default. */
  get unusual(): boolean {
    const defaults: unknown[] = ['default', 'joint', 'bic'];
    const values = [this.settings, this.mapping, this.tests].flatMap((settings): unknown[] => Object.values(settings));
    return this.numbers.length > 0 || values.some((value) => value && !defaults.includes(value));
  }

  /** The request. What belongs to this one question is then cleared, and the rest stays for the next. */
  take(): Parameters<Calls['runAnalysis']> {
    const request = this.request();
    Object.assign(this.settings, { title: undefined, minCor: undefined });
    return request;
  }

  request(): Parameters<Calls['runAnalysis']> {
    const { set, around, drivers, responders, a, b, scan, regulators } = this.traits;
    const adjust = [
      ...this.groups.filter((name) => !this.where.some(({ attribute }) => attribute === name)),
      ...this.numbers,
    ];
    const samples = { where: this.where, adjust };
    if (this.kind === 'scan' || this.kind === 'cmst') {
      const { transform, hiddenFactors, seed, title } = this.settings;
      const { threshold, interact } = this.mapping;
      const own = this.kind === 'scan' ? { traits: scan } : { regulators, ...this.tests };
      return [
        this.kind,
        {
          ...filledIn({ ...own, transform, hiddenFactors, seed, title, threshold, interact: interact && [interact] }),
          ...samples,
        },
      ];
    }
    const scope = {
      set: { among: set },
      around: this.looking === 'downstream' ? { from: around } : { to: around },
      between: { from: drivers, to: responders },
      pair: { from: a, to: b },
    }[this.kind];
    const minCor = this.settings.minCor ?? (this.kind === 'pair' ? null : 0.3);
    const anchors = this.anchors.flatMap(({ trait, markers }) =>
      trait.flatMap((name) => markers.map((marker) => ({ trait: name, marker }))),
    );
    return ['orient', { ...filledIn({ ...scope, ...this.settings }), ...samples, minCor, anchors }];
  }
}

/** A field left empty means its default. */
function filledIn(fields: object): object {
  const empty = (value: unknown): boolean =>
    value === null || value === '' || (Array.isArray(value) && value.length === 0);
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => !empty(value)));
}
