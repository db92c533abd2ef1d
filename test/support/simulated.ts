// Small simulated studies, and the engine run on them without a project.
import { createCandidates, findCandidates, setList } from '../../engine/neo/candidates.ts';
import { PairOrienter } from '../../engine/neo/pairOrienter.ts';
import { inBlocks, range } from '../../engine/numerics/lists.ts';
import { Random } from '../../engine/numerics/random.ts';
import { createSharedMemory, Workspace } from '../../engine/numerics/workspace.ts';
import { permutedNormalMaxima, thresholdOf } from '../../engine/qtl/threshold.ts';
import { simulateF2, simulateTrait } from '../../engine/simulation/cross.ts';
import { assembleStudy } from '../../engine/study/assemble.ts';
import { prepareCohort } from '../../engine/study/cohort.ts';
import { reasonsIn, VERDICTS } from '../../engine/words/verdicts.ts';

export class Cross {
  n: number;
  random: Random;
  markers;
  traits: Record<string, Float64Array> = {};
  attributes: Record<string, (string | null)[]> = {};
  mapped = true;

  constructor(seed, n, chromosomes = 8, spacingCm = 10) {
    this.n = n;
    this.random = new Random(seed, 'test');
    this.markers = simulateF2(this.random, n, { chromosomeLengthsCm: Array(chromosomes).fill(80), spacingCm });
  }

  get ids() {
    return range(0, this.n).map((i) => `m${i}`);
  }

  marker(name) {
    return this.markers.find((marker) => marker.name === name).dosages;
  }

  /** Causes are traits, markers, or hidden factors whose names start with ~. */
  add(name, causes: Record<string, number> = {}) {
    const weighted = Object.entries(causes).map(([cause, effect]) => {
      if (cause.startsWith('~') && !this.traits[cause]) this.add(cause);
      return { values: this.traits[cause] ?? this.marker(cause), effect };
    });
    this.traits[name] = simulateTrait(this.random, this.n, weighted);
    return this;
  }

  lose(name, rate) {
    this.traits[name] = this.traits[name].map((value) => (this.random.uniform() < rate ? NaN : value));
    return this;
  }

  get measured() {
    return Object.entries(this.traits).filter(([name]) => !name.startsWith('~'));
  }

  study() {
    const common = { file: 'simulated', notes: [], replaces: false, numbered: false, samples: this.ids };
    const matrix = (columns) => ({
      names: columns.map(([name]) => name),
      values: Float64Array.from(columns.flatMap(([, values]) => [...values])),
    });
    const entries = this.markers.map(({ name, chromosome, cM }) => ({ marker: name, chromosome, cM, Mb: null }));
    return assembleStudy(
      [
        {
          kind: 'genotypes',
          ...common,
          ...matrix(this.markers.map(({ name, dosages }) => [name, dosages])),
        },
        { kind: 'traits', ...common, ...matrix(this.measured) },
        { kind: 'attributes', ...common, names: Object.keys(this.attributes), labels: Object.values(this.attributes) },
        { kind: 'map', file: 'simulated', notes: [], entries: this.mapped ? entries : [] },
      ],
      'f2',
    );
  }

  prepare(options = {}) {
    const study = this.study();
    const workspace = new Workspace(createSharedMemory());
    const traits = range(0, study.traits.length);
    const prepared = prepareCohort(workspace, study, { traits, where: [], adjust: [], transform: 'none', ...options });
    return { study, workspace, ...prepared };
  }

  orienting({ manual = {}, rules: ownRules = {}, ...options } = {}) {
    const { study, workspace, cohort, notes, samples } = this.prepare(options);
    const rules = {
      method: 'significant' as const,
      greedyK: 4,
      forwardK: 5,
      maxAnchors: 3,
      alpha: 0.05,
      dropRedundant: false,
      onePerChromosome: true,
      ...ownRules,
    };
    const candidates = createCandidates(study.traits.length);
    candidates.thresholds.fill(thresholdOf(permutedNormalMaxima(workspace, cohort, 1, range(0, 1000)), rules.alpha));
    for (const [trait, markers] of Object.entries<string[]>(manual)) {
      setList(
        candidates.manual,
        study.traits.indexOf(trait),
        markers.map((name) => study.markers.findIndex((marker) => marker.name === name)),
      );
    }
    findCandidates(workspace, { cohort, rules, candidates }, range(0, study.traits.length), 1);
    return { study, workspace, notes, samples, orienting: { cohort, rules, candidates } };
  }

  /** The verdict on two traits, with the anchors of each by name. */
  orient(a, b, options = {}) {
    const { study, workspace, orienting } = this.orienting(options);
    const orienter = new PairOrienter(workspace, orienting);
    orienter.open(study.traits.indexOf(a), study.traits.indexOf(b));
    orienter.orient();
    const { scorer, sets } = orienter;
    const side = (i) => ({
      ...scorer.from[i],
      anchors: sets[i].toArray().map(({ marker, flags }) => ({ ...study.markers[marker], flags })),
    });
    return {
      verdict: VERDICTS[scorer.verdict],
      source: [a, b][scorer.source],
      reasons: reasonsIn(scorer.reasons),
      a: side(0),
      b: side(1),
    };
  }

  /** The cross as tables of text cells. */
  tables() {
    const cell = (value) => (Number.isNaN(value) ? '' : String(value));
    const labels = Object.entries(this.attributes);
    return {
      genotypes: [
        ['id', ...this.markers.map(({ name }) => name)],
        ...this.ids.map((id, i) => [id, ...this.markers.map(({ dosages }) => cell(dosages[i]))]),
      ],
      map: [['marker', 'chr', 'cM'], ...this.markers.map(({ name, chromosome, cM }) => [name, chromosome, String(cM)])],
      traits: [
        ['id', ...[...labels, ...this.measured].map(([name]) => name)],
        ...this.ids.map((id, i) => [
          id,
          ...labels.map(([, values]) => values[i] ?? ''),
          ...this.measured.map(([, values]) => cell(values[i])),
        ]),
      ],
    };
  }
}

/** Traits in modules, each driven by a regulator, so that many pairs are correlated. */
export function modularCross(seed, n, traitCount, modules = 4, chromosomes = 8, spacingCm = 10) {
  const cross = new Cross(seed, n, chromosomes, spacingCm);
  const anyMarker = () => cross.markers[cross.random.below(cross.markers.length)].name;
  for (const i of range(0, traitCount)) {
    const locus = cross.random.below(3) === 0 || i < modules ? { [anyMarker()]: 0.45 } : {};
    cross.add(`T${i}`, i < modules ? locus : { [`T${i % modules}`]: 0.55 + 0.2 * cross.random.uniform(), ...locus });
  }
  return cross;
}

/** A mouse-sized F2 whose genes share hidden factors and a hotspot. A third have a locus, explaining 5% to 65%. */
export function expressionCross(seed, n, geneCount, animalSeed = seed) {
  const cross = new Cross(animalSeed, n, 19, 5);
  const random = new Random(seed, 'genes');
  for (const i of range(0, geneCount)) {
    const { name } = cross.markers[random.below(cross.markers.length)];
    const locus =
      i % 3 === 0 ? { [name]: Math.sqrt(0.05 + 0.6 * random.uniform() ** 2) } : i % 10 === 1 ? { sim3_008: 0.5 } : {};
    cross.add(`G${i}`, { ...locus, [`~factor${i % 4}`]: 0.55 * random.uniform() });
  }
  return cross;
}

/** Exchanges the traits of so many pairs of animals, and returns their ids. */
export function plantSwaps(cross, pairs) {
  const animals = cross.random.shuffleInPlace(range(0, cross.n)).slice(0, 2 * pairs);
  for (const [, values] of cross.measured)
    for (const [a, b] of inBlocks<number>(animals, 2)) [values[a], values[b]] = [values[b], values[a]];
  return new Set(animals.map((animal) => cross.ids[animal]));
}
