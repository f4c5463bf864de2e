<script setup lang="ts">
import { LogOut, Menu } from 'lucide-vue-next'
import { computed, ref, useTemplateRef, watch, watchEffect } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { token } from '@/api'
import { toastError } from '@/shared/feedback'
import { t } from '@/shared/i18n'
import PersonAvatar from '@/shared/PersonAvatar.vue'
import { may, me, myId, signOut } from '@/shared/session'
import { areas, type Link } from './areas'
import BrandMark from './BrandMark.vue'
import LanguageSwitch from './LanguageSwitch.vue'
import NoPage from './NoPage.vue'

const [route, router, main] = [useRoute(), useRouter(), useTemplateRef('main')]
const sections = computed(() => areas.filter((area) => area.links.length && may(area.right)))
const links = computed(() => sections.value.flatMap((area) => area.links))
const tabs = computed(() => links.value.filter((link) => link.tab))
const current = computed(() => links.value.findLast(({ to }) => `${route.path}/`.startsWith(`${to}/`)))
const marked = (link: Link) => (link === current.value ? 'page' : undefined)
const isMenuOpen = ref(false)

watchEffect(() => route.matched.length && route.path === '/' && router.replace(links.value[0]?.to ?? '/account'))
watch(
  () => route.path,
  () => {
    isMenuOpen.value = false
    main.value?.focus({ preventScroll: true })
  },
)

const leave = () => signOut().then(() => router.push('/'), toastError)
</script>

<template>
  <div class="frame" :class="{ open: isMenuOpen }" @keydown.esc="isMenuOpen = false">
    <button type="button" class="button skip" @click="main?.focus()">{{ t('shell.skip') }}</button>
    <header class="bar">
      <button
        type="button"
        class="button quiet icon"
        :aria-label="t('shell.menu')"
        :aria-expanded="isMenuOpen"
        @click="isMenuOpen = !isMenuOpen"
      >
        <Menu />
      </button>
      <BrandMark class="grow" />
      <RouterLink to="/account" :aria-label="t('shell.myAccount')"
        ><PersonAvatar :id="myId" :name="me?.user?.name ?? myId"
      /></RouterLink>
    </header>
    <div class="veil" @click="isMenuOpen = false" />
    <aside>
      <RouterLink to="/" class="home"><BrandMark /></RouterLink>
      <nav :aria-label="t('shell.menu')">
        <section v-for="area in sections" :key="area.title">
          <p>{{ t(area.title) }}</p>
          <RouterLink v-for="link in area.links" :key="link.to" :to="link.to" :aria-current="marked(link)">
            <component :is="link.icon" />
            <span class="grow">{{ t(link.label) }}</span>
            <span v-if="link.badge?.()" class="count">{{ link.badge() }}</span>
          </RouterLink>
        </section>
      </nav>
      <footer>
        <RouterLink to="/account" class="me" :title="t('shell.myAccount')">
          <PersonAvatar :id="myId" :name="me?.user?.name ?? myId" />
          <span class="grow">
            <strong class="clip">{{ me?.user?.name ?? myId }}</strong>
            <small class="clip muted">{{ t('shell.myAccount') }}</small>
          </span>
        </RouterLink>
        <div class="row between">
          <LanguageSwitch />
          <button v-if="token" type="button" class="button quiet small" @click="leave">
            <LogOut />{{ t('shell.signOut') }}
          </button>
        </div>
      </footer>
    </aside>
    <main ref="main" tabindex="-1" :class="{ full: route.meta.full }">
      <RouterView v-if="may(route.meta.right)" />
      <NoPage v-else forbidden />
    </main>
    <nav v-if="current?.tab && current.to === route.path" class="tab-bar" :aria-label="t('shell.shortcuts')">
      <RouterLink v-for="link in tabs" :key="link.to" :to="link.to" :aria-current="marked(link)">
        <component :is="link.icon" />{{ t(link.tab!) }}
        <span v-if="link.badge?.()" class="count">{{ link.badge() }}</span>
      </RouterLink>
    </nav>
  </div>
</template>

<style scoped>
.frame {
  padding-left: var(--sidebar);
}
.skip:not(:focus) {
  translate: 0 -60px;
}
.skip {
  position: fixed;
  top: 8px;
  left: 8px;
  z-index: 130;
}
aside {
  position: fixed;
  inset: 0 auto 0 0;
  z-index: 120;
  display: flex;
  flex-direction: column;
  width: 232px;
  border-right: 1px solid var(--line);
  background: var(--surface);
}
a:hover {
  text-decoration: none;
}
.home {
  display: flex;
  padding: 18px 20px 8px;
}
aside nav {
  flex: 1;
  padding: 0 10px 10px;
  overflow-y: auto;
}
aside nav p {
  padding: 14px 10px 4px;
  color: var(--muted);
  font-size: 12px;
  font-weight: 500;
}
aside nav a,
.me {
  display: flex;
  align-items: center;
  gap: 10px;
  padding: 5px 10px;
  border-radius: var(--radius);
  color: var(--text);
}
aside nav svg {
  color: var(--muted);
}
aside nav a:hover,
.me:hover {
  background: var(--sunken);
}
aside nav a[aria-current],
aside nav a[aria-current] svg {
  background: var(--accent-soft);
  color: var(--accent);
  font-weight: 600;
}
footer {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 2px;
  padding: 8px 10px;
  border-top: 1px solid var(--line);
}
.me {
  line-height: 1.3;
}
main {
  max-width: 1280px;
  margin: 0 auto;
  padding: 28px 32px 48px;
  outline: 0;
}
main.full {
  max-width: none;
  height: calc(100dvh - var(--top-bar));
  padding: 0;
}
.bar,
.veil,
.tab-bar {
  display: none;
}

@media (width < 900px) {
  .bar {
    position: sticky;
    top: 0;
    z-index: 100;
    display: flex;
    align-items: center;
    gap: 6px;
    height: var(--top-bar);
    padding: 0 14px 0 6px;
    border-bottom: 1px solid var(--line);
    background: var(--surface);
  }
  aside {
    width: 272px;
    visibility: hidden;
    translate: -100%;
    transition:
      translate 0.2s,
      visibility 0.2s;
  }
  aside nav a {
    padding-block: 10px;
  }
  .open aside {
    visibility: visible;
    translate: 0;
  }
  .open .veil {
    position: fixed;
    inset: 0;
    z-index: 110;
    display: block;
    background: var(--veil);
  }
  main {
    padding: 18px 14px 96px;
  }
  .tab-bar {
    position: fixed;
    inset: auto 0 0;
    z-index: 100;
    display: flex;
    padding-bottom: env(safe-area-inset-bottom);
    border-top: 1px solid var(--line);
    background: var(--surface);
  }
  .tab-bar a {
    position: relative;
    flex: 1;
    display: grid;
    justify-items: center;
    gap: 2px;
    padding: 9px 0 6px;
    color: var(--muted);
    font-size: 11px;
  }
  .tab-bar svg {
    font-size: 18px;
  }
  .tab-bar a[aria-current] {
    color: var(--accent);
    font-weight: 600;
  }
  .tab-bar .count {
    position: absolute;
    top: 3px;
    left: calc(50% + 5px);
  }
}
</style>
