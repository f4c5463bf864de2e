use crate::support::check_scripts;

#[test]
fn strings_have_javas_and_groovys_methods() {
    check_scripts(
        r#"
        ['请假单'.length(), '请假单'.substring(1), '请假单'.indexOf('单'), '😀'.length()] => [3, 假单, 2, 2]
        ['hello'[1], 'hello'[1..-2], 'hello'[-1..0], 'hello'.take(9), 'hello' - 'l'] => [e, ell, olleh, hello, helo]
        name.substring(2, 9) => ! index 9 is out of bounds for length 3
        [' a '.trim().toUpperCase(), 'ab' * 2, '7'.padLeft(3, '0'), 'mei'.capitalize()] => [A, abab, 007, Mei]
        ['a,,b,,'.split(','), 'a.b'.split('\\.'), 'ab'.split(''), 'a,b,c'.split(',', 2)] => [[a, , b], [a, b], [a, b], [a, b,c]]
        ['a, b'.tokenize(', '), '12'.isInteger(), 'x'.isNumber(), ' 1.50 '.toBigDecimal()] => [[a, b], true, false, 1.50]
        String.format('%s|%-3d|%05.1f|%,d|%%', name, 7, 2.25, 1234567) => Mei|7  |002.3|1,234,567|%
        String.format('%d', 'x') => ! does not fit
        new String('中'.getBytes('UTF-8').encodeBase64().toString().decodeBase64()) => 中
        def b = new StringBuilder('a'); b.append(1).append(',') << 'c,'; b.deleteCharAt(b.length() - 1).toString() => a1,c
        "#,
    );
}

#[test]
fn regular_expressions_read_as_javas() {
    check_scripts(
        r#"
        ['a1' ==~ /\w\d/, 'a1x' ==~ /\w\d/, '中'.matches('\\w'), 'ab'.matches('a|ab')] => [true, false, false, true]
        '2027-01'.replaceAll(/(\d+)-(\d+)/, '$2/$1x') => 01/2027x
        'a1b2'.replaceAll(/\d/) { it.toInteger() * 2 } => a2b4
        def m = 'k=1 j=2' =~ /(\w)=(\d)/; m ? m[1][1] : 'none' => j
        def m = Pattern.compile('\\d').matcher('1a2'); def s = ''; while (m.find()) s += m.group(); s => 12
        'a'.matches('(?=a)a') => ! look-around
        "#,
    );
}

#[test]
fn numbers_parse_round_and_divide() {
    check_scripts(
        "
        [Integer.parseInt('12'), Long.valueOf(3), Double.parseDouble('1e3'), Boolean.parseBoolean('no')] => [12, 3, 1000.0, false]
        Integer.parseInt('1.5') => ! NumberFormatException: For input string: \"1.5\"
        [Math.max(1, 2L), Math.round(-2.5), Math.ceil(1.2), Math.abs(-3), Math.floorMod(-7, 3)] => [2, -2, 2.0, 3, 2]
        price.multiply(new BigDecimal('0.075')).setScale(2, RoundingMode.HALF_UP) => 1.49
        [(-1.0).divide(3, 2, BigDecimal.ROUND_FLOOR), 2.5.setScale(0, RoundingMode.HALF_EVEN), 2.501.setScale(0, 6)] => [-0.34, 2, 3]
        BigDecimal.ONE.divide(3) => ! not exact
        [1.256.round(2), 100.00.stripTrailingZeros(), 100.00.stripTrailingZeros().toPlainString()] => [1.26, 1E+2, 100]
        [price.intValue(), price.compareTo(BigDecimal.ZERO), Integer.MAX_VALUE] => [19, 1, 2147483647]
        ",
    );
}

#[test]
fn lists_and_sets_have_the_usual_methods() {
    check_scripts(
        "
        [numbers[-1], numbers[0..1], numbers[7], numbers.first(), numbers.indexOf(2)] => [2, [3, 1], null, 3, 2]
        numbers.get(3) => ! out of bounds
        [numbers + 4 + [5], numbers - [1], [[1], [2, [3]]].flatten(), (1..5).collate(2)] => [[3, 1, 2, 4, 5], [3, 2], [1, 2, 3], [[1, 2], [3, 4], [5]]]
        def l = new ArrayList<>(tags); l.add(0, 'z'); l.remove('a'); l.remove(1); l[2] = 'x'; l => [z, null, x]
        [numbers.sum(), numbers.max(), numbers.min { -it }, numbers.inject(1) { a, n -> a * n }] => [6, 3, 3, 6]
        [numbers.findAll { it > 1 }, numbers.find { it < 3 }, numbers.count { it != 1 }, [].sum()] => [[3, 2], 1, 2, null]
        [numbers.sort(false), numbers.toSorted { a, b -> b <=> a }, numbers] => [[1, 2, 3], [3, 2, 1], [3, 1, 2]]
        ['bb', 'a', 'cc', 'd'].sort { it.size() } => [a, d, bb, cc]
        [[1, 1L, 1.0, '1'].unique().size(), numbers.groupBy { it % 2 }[1], numbers.countBy { it > 1 }] => [2, [3, 1], {true=2, false=1}]
        [order.lines*.sku, order.lines.count.sum(), tags*.toUpperCase()] => [[x, y], 5, [A, B]]
        def s = ''; tags.eachWithIndex { t, i -> s += t + i }; s => a0b1
        def s = new HashSet(); [s.add(1), s.add(1), s.contains(1), s.size()] => [true, false, true, 1]
        numbers.removeAll { it < 3 }; numbers => [3]
        tags.stream().map(t -> t + t).collect(Collectors.joining('-')) => aa-bb
        def l = Arrays.asList(2, 1); Collections.sort(l); l => [1, 2]
        ",
    );
}

#[test]
fn maps_have_the_usual_methods() {
    check_scripts(
        r#"
        def k = 'key'; [k: 1, (k): 2, "${k}2": 3, 4: 4,] => {k=1, key=2, key2=3, 4=4}
        def m = [a: 1]; m.b = 2; m['a'] += 5; m.remove('b'); m + [c: 3] => {a=6, c=3}
        [order.containsKey('id'), order.getOrDefault('x', 0), order.keySet(), order.size()] => [true, 0, [id, lines], 2]
        [a: 1, b: 2].collect { k, v -> k * v } => [a, bb]
        [a: 1, b: 2].findAll { it.value > 1 } => {b=2}
        [b: 1, a: 2].sort() => {a=2, b=1}
        tags.collectEntries { [it, it.size()] } => {a=1, b=1}
        def m = [:]; 2.times { m.computeIfAbsent('k') { [] } << it }; m => {k=[0, 1]}
        "#,
    );
}

#[test]
fn dates_use_the_contexts_clock_and_zone() {
    check_scripts(
        "
        new Date().format('yyyy-MM-dd HH:mm') => 2027-01-02 14:30
        [(due + 28).format('MM-dd'), due - new Date(), due.after(new Date()), due.time] => [03-01, 30, true, 1801411200000]
        new java.text.SimpleDateFormat('yyyy年M月d日').parse('2027年2月1日') == due => true
        def f = new SimpleDateFormat('HH'); f.setTimeZone(TimeZone.getTimeZone('GMT+2')); f.format(due) => 18
        def c = Calendar.instance; c.add(Calendar.MONTH, 1); c.set(Calendar.HOUR_OF_DAY, 9); c.time.format('M/d H') => 2/2 9
        LocalDate.of(2027, 1, 31).plusMonths(1) => : localDate 2027-02-28
        LocalDateTime.now().format(DateTimeFormatter.ofPattern('d HH:mm')) => 2 14:30
        ChronoUnit.DAYS.between(LocalDate.now(), LocalDate.parse('2027-03-01')) => 58
        Date.from(LocalDate.of(2027, 2, 1).atStartOfDay(ZoneId.systemDefault()).toInstant()) == due => true
        System.currentTimeMillis() => 1798871405250
        ",
    );
}

#[test]
fn json_is_read_and_written() {
    check_scripts(
        r#"
        new groovy.json.JsonSlurper().parseText('{"a": [1, 0.1]}').a.sum() => : bigdecimal 1.1
        JsonOutput.toJson(name: '李', price: 1.5, tags: tags) => {"name":"李","price":1.5,"tags":["a","b"]}
        new JsonSlurper().parseText('{') => ! not JSON
        def j = S('{}'); j.prop('n', 1).prop('l', [1]); j.prop('l').append(2); j => : json {"n":1,"l":[1,2]}
        [doc.hasProp('scores'), doc.prop('customer').prop('vip').boolValue(), doc.scores.isArray()] => [true, true, true]
        "#,
    );
}
