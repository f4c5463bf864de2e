import { createApp } from 'vue'
import './styles/tokens.css'
import './styles/base.css'
import './styles/controls.css'
import './styles/layout.css'
import { i18n } from './shared/i18n'
import ConsoleRoot from './shell/ConsoleRoot.vue'
import { router } from './shell/router'

createApp(ConsoleRoot).use(i18n).use(router).mount('#console')
