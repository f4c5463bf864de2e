<script setup lang="ts">
import { Languages } from 'lucide-vue-next'
import { computed } from 'vue'
import { language } from '@/shared/i18n'

const other = computed(() => (language.value === 'en' ? 'zh' : 'en'))
</script>

<template>
  <button type="button" class="button quiet small" :lang="other" @click="language = other">
    <Languages />{{ { en: 'English', zh: '中文' }[other] }}
  </button>
</template>
