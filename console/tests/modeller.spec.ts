import type { Locator, Page } from '@playwright/test'
import { expect, MARKUP, test } from './fixtures'
import { download, openFile } from './modelling'
import { approve, loadCompany, tasksOf } from './models'

const button = (page: Page | Locator, name: string) => page.getByRole('button', { name, exact: true })
const choose = (page: Page, label: string) => page.getByLabel('Element', { exact: true }).selectOption({ label })

async function enter(within: Page | Locator, label: string, text: string) {
  const field = within.getByLabel(label, { exact: true }).first()
  await field.fill(text)
  await field.blur()
}

async function append(page: Page, type: string, name: string, id: string) {
  await button(page, `Append: ${type}`).click()
  await enter(page, 'Name', name)
  await enter(page, 'Id', id)
}

async function deploy(page: Page) {
  await button(page, 'Deploy').click()
  await button(page.getByRole('dialog'), 'Deploy').click()
}

test('a new process is drawn, checked, tried out, deployed and run', async ({ page, agendum }) => {
  await loadCompany(agendum)

  await test.step('the start page', async () => {
    await agendum.deploy('examples/approvals/expense.bpmn', 'examples/approvals/timeoff.snaker')
    await agendum.open(page, 'admin', '/modeller')
    await expect(page.getByText('expense.bpmn')).toBeVisible()
  })

  await test.step('a form and an approval', async () => {
    await page.getByRole('link', { name: 'New process' }).click()
    await enter(page, 'Name', 'Leave')
    await enter(page, 'Process key', 'leave')
    await page.locator('[data-element-id=start]').click()
    await button(page, 'Add a field').click()
    await enter(page, 'Label', 'Days')
    await enter(page, 'Variable', 'days')
    await page.getByLabel('Type', { exact: true }).selectOption({ label: 'Whole number' })
    await append(page, 'User task', 'Manager', 'manager')
    await button(page, 'Add approvers').click()
    await append(page, 'Exclusive gateway', 'Long?', 'long')
    await append(page, 'User task', 'Director', 'director')
    await button(page, 'Add approvers').click()
    await page.getByLabel('Approver', { exact: true }).selectOption({ label: 'Post' })
    await enter(page.getByRole('group', { name: 'Approver 1' }), 'Id', 'director')
    await page.getByLabel('Passes when').selectOption({ label: 'All approve' })
  })

  await test.step('findings show on the diagram until they are put right', async () => {
    await append(page, 'Service task', 'Book', 'book')
    await expect(page.locator('.finding-error[data-element-id=book]')).toBeVisible()
  })

  await test.step('a handler, a timer and conditions', async () => {
    await enter(page, 'Handler name', 'com.example.Book')
    await append(page, 'Timer', 'Pause', 'pause')
    await enter(page, 'Time', 'PT1H')
    await append(page, 'End event', 'Done', 'done')
    await choose(page, 'Long? · Exclusive gateway')
    await page.getByLabel('Link to…').selectOption({ label: 'Done' })
    await page.getByLabel('Take it when no other line fits').check()
    await choose(page, 'Long? → Director')
    await enter(page, 'Taken if', '${days > 3}')
    await page.getByRole('button', { name: 'Findings' }).click()
    await expect(page.getByText('The checker found nothing')).toBeVisible()
    await button(page, 'Fit to the window').click()
  })

  await test.step('a trial run', async () => {
    await button(page, 'Trial run').click()
    await page.getByRole('combobox', { name: 'Started by' }).press('Backspace')
    await page.getByRole('combobox', { name: 'Started by' }).fill('employee')
    await page.getByRole('option', { name: 'employee' }).click()
    await page.getByLabel('Days').fill('5')
    await button(page, 'Start').click()
    for (const next of [/Approve “Manager”\s*manager/, /Approve “Director”\s*director/]) {
      await expect(page.getByRole('radio', { name: next })).toBeChecked()
      await button(page, 'Go on').click()
    }
    await expect(page.locator('.live[data-element-id=pause]')).toBeVisible()
    await expect(page.getByText('did nothing: com.example.Book')).toBeVisible()
  })

  await test.step('it stores nothing', async () => {
    await button(page, 'Go on').click()
    await expect(page.getByText('The run has ended: Approved')).toBeVisible()
    expect((await agendum.call('GET /instances?state=any')).items).toEqual([])
    expect((await agendum.call('GET /definitions?key=leave')).items).toEqual([])
    await button(page, 'Deploy').click()
    await expect(page.getByRole('dialog')).toContainText('“leave” becomes version 1')
  })

  await button(page.getByRole('dialog'), 'Deploy').click()
  await expect(page.getByRole('link', { name: 'Deployed as version 1' })).toBeVisible()
  await deploy(page)
  await expect(page.getByText('Nothing has changed since version 1')).toBeVisible()
  const { instance } = await agendum.call('POST /instances', { process: 'leave', form: { days: '2' } }, 'employee')
  await approve(agendum, instance, 'manager')
  expect(await agendum.call(`GET /instances/${instance}`)).toMatchObject({ outcome: 'approved', end_node: 'done' })
})

test('a deployed process keeps its policy file when it is edited', async ({ page, agendum }) => {
  await loadCompany(agendum)
  const { definitions } = await agendum.deploy(
    'examples/approvals/expense.bpmn',
    'examples/approvals/expense.policy.yaml',
  )
  await test.step('editing', async () => {
    await agendum.open(page, 'admin', `/modeller/definitions/${definitions[0].id}`)
    await expect(button(page, 'expense.policy.yaml')).toBeVisible()
  })
  await enter(page, 'Name', 'Claim')
  await deploy(page)
  await expect(page.getByRole('link', { name: 'Deployed as version 2' })).toBeVisible()
  const start = { process: 'expense', variables: { amount: 10 } }
  const { instance } = await agendum.call('POST /instances', start, 'employee')
  expect(await tasksOf(agendum, instance)).toMatchObject([{ node: 'manager', assignee: 'manager' }])
})

test('saving keeps the text, the vendor and every extension of a file, whatever is edited', async ({
  page,
  agendum,
}) => {
  const [gbk, chinese] = ['\xc9\xf3\xc5\xfa', '审批']
  const file = `<?xml version="1.0" encoding="GBK"?>
    <definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:act="http://activiti.org/bpmn" xmlns:x="urn:x" targetNamespace="t">
      <process id="p">
        <startEvent id="start" name="${MARKUP.replaceAll('<', '&lt;')}"/>
        <userTask id="${gbk}" name="${gbk}" act:assignee="mei" x:wrapped="one\r\ntwo" x:kept="a&#9;b&#10;c">
          <extensionElements><x:own key="1"><x:inner><![CDATA[a < b]]></x:inner></x:own></extensionElements>
          <multiInstanceLoopCharacteristics><loopDataInputRef>people</loopDataInputRef></multiInstanceLoopCharacteristics>
        </userTask>
        <endEvent id="end"><errorEventDefinition errorRef="undeclared"/></endEvent>
        <sequenceFlow id="in" sourceRef="start" targetRef="${gbk}"/>
        <sequenceFlow id="out" sourceRef="${gbk}" targetRef="end"/>
      </process>
    </definitions>`
  await agendum.open(page, 'admin', '/modeller')
  await openFile(page, 'old.bpmn', Buffer.from(file, 'latin1'))
  await expect(page.locator('[data-element-id=start_label]')).toContainText('<b>')
  await choose(page, `${chinese} · User task`)
  await enter(page, 'Candidate groups', 'hr')
  await enter(page, 'Assignee', 'bo')
  await button(page, 'Undo').click()
  await expect(page.getByRole('textbox', { name: 'Assignee' })).toHaveValue('mei')
  await page.locator('.djs-context-pad [data-action=replace]').click()
  await page.locator('.djs-popup').getByText('Manual task').click()
  await page.keyboard.press('Escape')

  const saved = await download(page)
  const kept = [
    'encoding="UTF-8"',
    `<manualTask id="${chinese}" name="${chinese}"`,
    `targetRef="${chinese}"`,
    'act:assignee="mei"',
    'act:candidateGroups="hr"',
    'x:wrapped="one two"',
    'x:kept="a&#9;b&#10;c"',
    '<x:own key="1">',
    '<x:inner>a &lt; b</x:inner>',
    'errorRef="undeclared"',
    '<loopDataInputRef>people</loopDataInputRef>',
  ]
  kept.forEach((part) => expect.soft(saved).toContain(part))
  expect(saved).not.toContain('flowable')
  await expect(page.locator('main img, main b')).toHaveCount(0)
  await expect(page.locator('.bjs-powered-by')).toBeVisible()

  await page.getByRole('link', { name: 'Modeller' }).first().click()
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'bad.bpmn', buffer: Buffer.from('<a>'), mimeType: 'text/xml' })
  await expect(page.getByRole('alert')).toBeVisible()
})

test('saving keeps every comment by its element, and the icon font has its licence', async ({ page, agendum }) => {
  const file = `<?xml version="1.0"?><!-- 版权 -->
    <definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" targetNamespace="t">
      <process id="p">
        <startEvent id="start"/>
        <!-- one --><!-- two -->
        <userTask id="review" name="Review"><documentation>a<!-- inside -->b&#13;c</documentation></userTask>
        <!-- of the end --><endEvent id="end" name="End"/>
        <sequenceFlow id="in" sourceRef="start" targetRef="review"/>
        <!-- <task id="old"/> -->
      </process>
    </definitions><!-- last -->`
  await agendum.open(page, 'admin', '/modeller')
  await openFile(page, 'remarks.bpmn', Buffer.from(file))
  await choose(page, 'Review · User task')
  await enter(page, 'Id', 'check')
  await choose(page, 'End · End event')
  await page.locator('.djs-context-pad [data-action=delete]').click()

  const saved = await download(page)
  expect(saved).toMatch(/^<\?xml [^>]*>\n<!-- 版权 -->\n<definitions[^]*<\/definitions>\n<!-- last -->\n$/)
  expect(saved).toMatch(/<!-- one -->\s*<!-- two -->\s*<userTask id="check"/)
  expect(saved).toContain('<documentation>ab&#13;c<!-- inside --></documentation>')
  expect(saved).toMatch(/<!-- of the end -->\s*<!-- <task id="old"\/> -->\s*<\/process>/)
  const licence = await page.request.get(new URL('assets/font-license.txt', page.url()).href)
  expect(await licence.text()).toContain('SIL OPEN FONT LICENSE')
})
