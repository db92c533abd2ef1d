import * as fc from 'fast-check';

fc.configureGlobal({ seed: 2008, numRuns: 60 });
