// Data flows one way: files -> study -> analysis -> stored results -> views and exports.
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });
const atRunTime = { dependencyTypesNot: ['type-only'] };

module.exports = {
  forbidden: [
    forbid('no-cycles', {}, { circular: true, viaOnly: atRunTime }),
    forbid('everything-resolves', {}, { couldNotResolve: true }),
    forbid('engine-stands-alone', { path: '^engine' }, { path: '^(main|preload|renderer)' }),
    forbid('engine-has-no-node', { path: '^(engine|renderer)' }, { dependencyTypes: ['core'] }),
    forbid(
      'study-comes-before-analysis',
      { path: '^engine/(numerics|formats|study)' },
      { path: '^engine/(qtl|neo|network)' },
    ),
    forbid('electron-in-desktop-only', { pathNot: '^(main/desktop|preload)' }, { path: 'node_modules/electron/' }),
    forbid('desktop-is-not-imported', { pathNot: '^main/desktop' }, { path: '^main/desktop' }),
    forbid('sql-in-project-only', { pathNot: '^main/project' }, { path: 'better-sqlite3' }),
    forbid('excel-in-one-module', { pathNot: '^main/export/sheets' }, { path: 'node_modules/exceljs/' }),
    forbid('nothing-imports-the-window', { pathNot: '^renderer' }, { path: '^renderer' }),
    forbid(
      'window-computes-nothing',
      { path: '^(renderer|preload)' },
      { path: '^(main|engine/(?!(words|figures)/))', ...atRunTime },
    ),
    forbid(
      'figures-compute-nothing',
      { path: '^engine/figures' },
      { path: '^engine/(?!(words|figures)/)', ...atRunTime },
    ),
    forbid('words-compute-nothing', { path: '^engine/words' }, { path: '^engine/(?!words/)', ...atRunTime }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'browser', 'require', 'default'],
      mainFields: ['module', 'main'],
    },
  },
};
