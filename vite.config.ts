import { svelte } from '@sveltejs/vite-plugin-svelte';
import { join } from 'node:path';
import { defineConfig, type EnvironmentOptions } from 'vite';
import packageJson from './package.json' with { type: 'json' };

const at = (path: string): string => join(import.meta.dirname, path);

/** Lists what was bundled, for the third-party notices. */
const license = { fileName: 'licences.json' };

/** CommonJS, because a sandboxed preload and workers inside an asar archive cannot be ES modules. */
function forNode(folder: string, input: Record<string, string>): EnvironmentOptions {
  return {
    consumer: 'server',
    // What finds its own files at run time stays a package; everything else is bundled.
    resolve: { noExternal: true, external: ['electron', ...Object.keys(packageJson.dependencies)] },
    build: {
      outDir: at(`out/${folder}`),
      emptyOutDir: true,
      target: 'node26',
      license,
      rolldownOptions: {
        input,
        output: {
          comments: false,
          format: 'cjs',
          exports: 'named',
          entryFileNames: '[name].cjs',
          chunkFileNames: '[name]-[hash].cjs',
        },
      },
    },
  };
}

export default defineConfig({
  root: at('renderer'),
  plugins: [svelte({ configFile: false })],
  environments: {
    client: {
      build: {
        outDir: at('out/renderer'),
        emptyOutDir: true,
        assetsInlineLimit: 0,
        chunkSizeWarningLimit: 2000,
        license,
        rolldownOptions: { input: [at('renderer/index.html'), at('renderer/manual.html')] },
      },
    },
    preload: forNode('preload', { index: at('preload/index.ts') }),
    // Vite always has an environment of this name; here it is the main process.
    ssr: forNode('main', {
      desktop: at('main/desktop/index.ts'),
      service: at('main/desktop/serviceThread.ts'),
      worker: at('main/jobs/worker.ts'),
      cli: at('main/cli/index.ts'),
    }),
  },
});
