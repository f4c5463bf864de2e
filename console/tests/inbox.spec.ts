import { expect, MARKUP, test } from './fixtures'
import { act, button, COMPANY, dialog, openTask, rows, submit, timeline } from './steps'

const LABEL = MARKUP.replaceAll('<', '&lt;')

const PLAIN = `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:a="http://activiti.org/bpmn" targetNamespace="t">
  <process id="plain" name="${LABEL}">
    <startEvent id="start" a:initiator="applicant" a:formKey="javascript:alert('a/b')"><extensionElements>
      <a:formProperty id="note" name="${LABEL}" type="string"/>
      <a:formProperty id="day" name="Day" type="date" datePattern="dd/MM/yyyy"/>
    </extensionElements></startEvent>
    <userTask id="review" name="${LABEL}" a:candidateGroups="hr" a:formKey="/oa/leave/form"/>
    <exclusiveGateway id="choice"/>
    <userTask id="amend" name="Amend" a:assignee="\${applicant}"/>
    <endEvent id="end"/>
    <sequenceFlow id="a" sourceRef="start" targetRef="review"/>
    <sequenceFlow id="b" sourceRef="review" targetRef="choice"/>
    <sequenceFlow id="c" sourceRef="choice" targetRef="end"><conditionExpression>\${pass}</conditionExpression></sequenceFlow>
    <sequenceFlow id="d" sourceRef="choice" targetRef="amend"><conditionExpression>\${!pass}</conditionExpression></sequenceFlow>
  </process>
</definitions>`

test('a file with no policy is workable on a phone, and markup stays text', async ({ page, agendum }) => {
  await page.setViewportSize({ width: 375, height: 720 })
  const users = COMPANY.users.map((user) => ({ ...user, name: MARKUP }))
  await agendum.call('PUT /organisation', { ...COMPANY, users })
  await agendum.deploy({ name: 'plain.bpmn', content: PLAIN })
  const expectPlainText = async () => {
    await expect(page.getByRole('main')).toContainText(MARKUP)
    await expect(page.locator('main img, main b')).toHaveCount(0)
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375)
  }

  await agendum.open(page, 'employee', '/start/plain')
  await page.getByLabel('Title').fill(MARKUP)
  await page.getByRole('textbox', { name: MARKUP }).fill(MARKUP)
  await page.getByLabel('Day').fill('2027-03-04')
  await expect(page.getByRole('link', { name: 'Open the form' })).toBeHidden()
  await expectPlainText()
  await submit(page)
  await expect(page.getByRole('region', { name: 'Details' })).toContainText('04/03/2027')

  await agendum.open(page, 'hr')
  await expectPlainText()
  await rows(page).click()
  await expect(page.getByRole('link', { name: 'Open the form' })).toHaveAttribute(
    'href',
    `${agendum.url}/oa/leave/form`,
  )
  await button(page, 'Claim').click()
  await expect(button(page, 'Give back')).toBeVisible()
  await page.getByRole('group', { name: 'pass' }).getByLabel('No').check()
  await act(page, 'Complete', () => dialog(page).getByLabel('Comment').fill(MARKUP))
  await expect(timeline(page)).toContainText('Amend')

  await openTask(page, agendum, 'employee')
  await page.getByLabel('Add a comment').fill(MARKUP)
  await button(page, 'Send').click()
  await expect(timeline(page).getByText('Commented')).toHaveCount(2)
  await expect(page.getByRole('group', { name: 'Diagram' })).toContainText('<img')
  await expectPlainText()
  await act(page, 'Complete')
  await expect(page.locator('.page-header')).toContainText('Completed')
})

const CHART = `<process-definition name="sale">
  <swimlane name="seller"/>
  <start-state name="offer"><task name="Offer" swimlane="seller"/><transition to="check"/></start-state>
  <task-node name="check">
    <task name="Check"><assignment actor-id="manager"/></task>
    <transition name="Accept" to="sold"/><transition name="Decline" to="lost"/>
  </task-node>
  <end-state name="sold"/><end-state name="lost"/>
</process-definition>`

test('a jPDL task offers its transitions', async ({ page, agendum }) => {
  await agendum.deploy({ name: 'sale.jpdl.xml', content: CHART })
  await agendum.open(page, 'employee', '/start/sale')
  await submit(page)
  await act(page, 'Complete')
  await openTask(page, agendum, 'manager')
  await act(page, 'Decline')
  expect((await agendum.call('GET /instances?state=ended')).items).toMatchObject([{ end_node: 'lost' }])
})

test.describe('the demo', () => {
  test.use({ command: ['demo'] })

  test('refuses a leave of less than a day', async ({ page, agendum }) => {
    await page.goto(agendum.url)
    await page.getByRole('button', { name: 'Anna Zhao' }).click()
    await page.getByRole('main').getByRole('link', { name: 'New request' }).click()
    await page.getByRole('link', { name: 'Leave request' }).click()
    await page.getByLabel('Kind').selectOption('annual')
    await page.getByLabel('First day').fill('2030-01-07')
    await page.getByLabel('Days').fill('-1')
    await button(page, 'Submit').click()
    await expect(page.getByRole('alert').first()).toContainText('at least 1')
  })

  test('lets anyone pick a person, whose inbox loads under 300 KB of script', async ({ page, agendum }) => {
    await page.goto(agendum.url)
    await page.getByRole('button', { name: 'Clara Chen' }).press('Enter')
    await page.getByRole('link', { name: 'Train to Hangzhou' }).press('Enter')
    await act(page, 'Approve')
    await expect(timeline(page)).toContainText('Anna Zhao')
    const sizes = await page.evaluate(() => {
      const loaded = performance.getEntriesByType('resource') as PerformanceResourceTiming[]
      return loaded.filter(({ name }) => name.endsWith('.js')).map((script) => script.encodedBodySize)
    })
    const total = sizes.reduce((sum, size) => sum + size)
    console.log(`The inbox loaded ${total} bytes of script.`)
    expect(total).toBeGreaterThan(0)
    expect(total).toBeLessThan(300_000)
    await page.goto(`${agendum.url}/#/admin/users`)
    await expect(page.getByText('no access to this page')).toBeVisible()
  })
})
