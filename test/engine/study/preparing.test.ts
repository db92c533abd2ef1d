import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { mean, median, range } from '../../../engine/numerics/lists.ts';
import { leadingComponents, sampleProducts } from '../../../engine/numerics/principalComponents.ts';
import { createSharedMemory, Workspace } from '../../../engine/numerics/workspace.ts';
import { resolveScope } from '../../../engine/neo/scope.ts';
import { stage } from '../../support/importing.ts';
import { Cross, expressionCross } from '../../support/simulated.ts';

function correlation(x, y) {
  const [a, b] = [x, y].map((values) => [...values].map((value) => value - mean([...values])));
  const dot = (p, q) => mean(p.map((value, i) => value * q[i]));
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
}

describe('raw counts', () => {
  const cross = new Cross(1, 60, 3, 20);
  const depths = cross.ids.map(() => Math.exp(cross.random.normal()));
  // The first gene takes over half the reads of every other animal, and the last 50 are nearly silent.
  const genes = range(0, 300).map((gene) =>
    depths.map((depth, i) =>
      Math.round(
        depth *
          (gene === 0 ? 1 + 2e5 * (i % 2) : gene < 250 ? 50 + 3 * gene : 0.5) *
          Math.exp(0.2 * cross.random.normal()),
      ),
    ),
  );
  const table = (from = 0, to = 60, count = 300) => [
    ['gene', ...cross.ids.slice(from, to)],
    ...genes.slice(0, count).map((counts, gene) => [`g${gene}`, ...counts.slice(from, to).map(String)]),
  ];
  const scaled = ({ study }, name) => study.traitValues(study.traits.indexOf(name));

  test('are kept raw, and scaled so that neither depth nor an abundant gene correlates the rest', async () => {
    const read = await stage({ liver: table() });
    expect(Object.values(read.trait('g7'))).toEqual(genes[7]);
    const typical = (valuesOf) => mean(range(1, 100).map((gene) => correlation(valuesOf(gene), valuesOf(gene + 100))));
    expect(typical((gene) => genes[gene])).toBeGreaterThan(0.9);
    expect(Math.abs(typical((gene) => scaled(read, `g${gene}`)))).toBeLessThan(0.05);
  });

  test("have library sizes in proportion to Anders and Huber's size factors", async () => {
    const { study } = await stage({ liver: table(0, 60, 250).toSpliced(1, 1) });
    const centres = genes.map((counts) => Math.exp(mean(counts.map(Math.log))));
    const factors = depths.map((_, i) => median(range(1, 250).map((gene) => genes[gene][i] / centres[gene])));
    const ratios = study.traitSets[0].scaling().librarySizes.map((size, i) => size / factors[i]);
    expect(Math.max(...ratios) / Math.min(...ratios)).toBeCloseTo(1, 1);
  });

  test('are scaled alike whether they come in one file or in batches', async () => {
    const [whole, batches] = [await stage({ liver: table() }), await stage({ first: table(0, 20), second: table(20) })];
    expect(scaled(batches, 'g7')).toEqual(scaled(whole, 'g7'));
  });

  test('of barely expressed genes take part only when named', async () => {
    const { study, notes } = await stage({ genotypes: cross.tables().genotypes, liver: table() });
    expect(notes).toMatch(/50 genes are barely expressed/);
    expect(
      [{}, { from: ['g299'] }].map((request) => resolveScope(study, { anchors: [], ...request }, []).traits.length),
    ).toEqual([250, 251]);
  });

  test('are never logged twice, asked about when few, and not mixed with other units', async () => {
    const logged = (rows) =>
      rows.map((row, i) => row.map((cell, j) => (i && j ? Math.log2(1 + Number(cell)).toFixed(3) : cell)));
    expect((await stage({ liver: logged(table()) })).study.isExpressed(0)).toBeNull();
    expect([...scaled(await stage({ liver: table() }, { counts: false }), 'g7')]).toEqual(genes[7]);
    await expect(stage({ liver: table(0, 60, 40) })).rejects.toThrow(/may be raw RNA-seq counts.*--counts yes/);
    await expect(stage({ first: table(0, 20), second: logged(table(20)) })).rejects.toThrow(
      /first holds raw read counts, but second/,
    );
  });
});

test('principal components agree with a singular value decomposition', () => {
  const cross = expressionCross(1, 150, 120);
  const columns = cross.measured.map(([, values]) => [...values]);
  const { values } = sampleProducts(new Workspace(createSharedMemory()), 150, 120, (i) => columns[i]);
  const { diagonal, leftSingularVectors } = new SingularValueDecomposition(new Matrix(columns).transpose());
  leadingComponents(values, 150, 8).forEach(({ vector, value }, k) => {
    expect(value / diagonal[k] ** 2).toBeCloseTo(1, 9);
    expect(Math.abs(correlation(vector, leftSingularVectors.getColumn(k)))).toBeCloseTo(1, 7);
  });
});

test('removing a hidden factor removes the correlation that it caused, at the cost of one sample', () => {
  const cross = new Cross(1, 200);
  for (const i of range(0, 100)) cross.add(`T${i}`, { '~batch': 0.7 });
  const r = (options) => {
    const { workspace, cohort } = cross.prepare(options);
    const { stride } = cohort.covariates;
    const pairs = range(0, 50).map((i) =>
      workspace.kernel.dot(cohort.traits.columns + i * stride, cohort.traits.columns + (i + 50) * stride, stride),
    );
    return [mean(pairs), cohort.traits.adjustedN[0]];
  };
  expect([r({}), r({ hiddenFactors: 1 })]).toEqual([
    [expect.closeTo(0.49, 1), 200],
    [expect.closeTo(0, 1), 199],
  ]);
  expect(() => r({ hiddenFactors: 6 })).toThrow(/At most 5 hidden factors/);
});

test('a numeric covariate costs one sample, and as a group one for each level', async () => {
  const cross = new Cross(1, 60).add('a').add('b');
  const files = { ...cross.tables(), covariates: [['id', 'dose'], ...cross.ids.map((id, i) => [id, String(i % 4)])] };
  const n = async (choices) => {
    const { study } = await stage(files, choices);
    return Object.assign(cross, { study: () => study }).prepare({ adjust: ['dose'] }).cohort.traits.adjustedN[0];
  };
  expect([await n({}), await n({ columns: { dose: 'group' } })]).toEqual([59, 57]);
});
