import i18n from '@intlify/unplugin-vue-i18n/vite'
import vue from '@vitejs/plugin-vue'
import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { defineConfig, type Plugin } from 'vite'
import { compression } from 'vite-plugin-compression2'

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url))

/** Vite lists the licences of scripts only. bpmn-js brings its icon font without the font's own. */
const fontLicense: Plugin = {
  name: 'font-license',
  generateBundle() {
    const source = readFileSync(here('licenses/bpmn-font.txt'))
    this.emitFile({ type: 'asset', fileName: 'assets/font-license.txt', source })
  },
}

export default defineConfig({
  // Relative, so that a host can nest the server under any prefix.
  base: './',
  resolve: { alias: { '@': here('src') } },
  define: { __VUE_OPTIONS_API__: false },
  plugins: [
    vue(),
    fontLicense,
    i18n({ include: here('src/*/messages/*.json'), dropMessageCompiler: true, fullInstall: false }),
    compression({ algorithms: ['gzip'], include: /^assets\//, deleteOriginalAssets: true, skipIfLargerOrEqual: false }),
  ],
  build: {
    outDir: '../crates/server/bundle',
    emptyOutDir: true,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000,
    reportCompressedSize: false,
    license: { fileName: 'assets/licenses.txt' },
  },
  server: { proxy: { '/api': process.env.AGENDUM_URL ?? 'http://127.0.0.1:8080' } },
})
