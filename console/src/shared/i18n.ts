// Each folder's `messages/en.json` and `messages/zh.json` are known under its name: `t('inbox.toDo')`.

import { computed, watchEffect } from 'vue'
import { createI18n } from 'vue-i18n'
import { stored } from './stored'

type Messages = { [key: string]: string | Messages }

const messages: Record<string, Messages> = { en: {}, zh: {} }
const files = import.meta.glob<Messages>('/src/*/messages/*.json', { eager: true, import: 'default' })
for (const [path, file] of Object.entries(files)) {
  const [, area, language] = /(\w+)\/messages\/(\w+)\.json$/.exec(path)!
  messages[language!]![area!] = file
}

const chosen = stored('language')
export const language = computed({
  get: () => ((chosen.value ?? navigator.language).startsWith('zh') ? 'zh' : 'en'),
  set: (language) => (chosen.value = language),
})

/** For dates and numbers: the browser's region, if it speaks the chosen language. */
export const locale = computed(() => navigator.languages.find((it) => it.startsWith(language.value)) ?? language.value)

export const i18n = createI18n({ legacy: false, fallbackLocale: 'en', messages })
export const { t, te } = i18n.global

/** The message for a word that the server chose, or the word itself if it is new to us. */
export const wordFor = (group: string, word: string) => (te(`${group}.${word}`) ? t(`${group}.${word}`) : word)

watchEffect(() => {
  i18n.global.locale.value = language.value
  document.documentElement.lang = language.value === 'zh' ? 'zh-CN' : 'en'
})
