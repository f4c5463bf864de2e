import { computed } from 'vue'
import { useRoute, useRouter } from 'vue-router'

/** A filter or a tab that lives in the address. */
export function useQuery(name: string, usual = '') {
  const [route, router] = [useRoute(), useRouter()]
  return computed({
    get: () => String(route.query[name] ?? usual),
    set: (value) => router.replace({ query: { ...route.query, [name]: value === usual ? undefined : value } }),
  })
}
