--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: stored; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA stored;


--
-- Name: claim(regclass, bigint[], boolean, integer); Type: FUNCTION; Schema: stored; Owner: -
--

CREATE FUNCTION stored.claim(positions regclass, locks bigint[], waits boolean, wanted integer) RETURNS bigint[]
    LANGUAGE plpgsql
    AS $$
DECLARE
    gate    bigint := positions::oid::bigint << 32;
    drawn   bigint[] := '{}';
    refused bigint[] := '{}';
    key     bigint;
    -- An assignment costs far less than PERFORM.
    done    boolean := pg_advisory_xact_lock_shared(gate) IS NULL;
BEGIN
    FOREACH key IN ARRAY locks LOOP
        IF waits THEN
            done := pg_advisory_xact_lock(gate # key) IS NULL;
        ELSIF NOT pg_try_advisory_xact_lock(gate # key) THEN
            refused := refused || key;
        END IF;
    END LOOP;
    IF wanted > 0 THEN
        -- Shows `horizon` that the positions after this one are not settled.
        done := pg_advisory_xact_lock_shared(positions::oid::int, pg_sequence_last_value(positions)::bit(32)::int) IS NULL;
    END IF;
    FOR number IN 1..wanted LOOP
        drawn := drawn || nextval(positions);
    END LOOP;
    RETURN drawn || refused;
END $$;


--
-- Name: exclude_writers(regclass); Type: FUNCTION; Schema: stored; Owner: -
--

CREATE FUNCTION stored.exclude_writers(positions regclass) RETURNS void
    LANGUAGE plpgsql
    SET lock_timeout TO '250ms'
    AS $$
BEGIN
    FOR attempt IN 1..300 LOOP
        BEGIN
            PERFORM pg_advisory_xact_lock(positions::oid::bigint << 32);
            RETURN;
        EXCEPTION WHEN lock_not_available THEN
            PERFORM pg_sleep(0.75);
        END;
    END LOOP;
    RAISE 'a transaction that has run a command has been open for five minutes';
END $$;


--
-- Name: horizon(regclass); Type: FUNCTION; Schema: stored; Owner: -
--

CREATE FUNCTION stored.horizon(positions regclass) RETURNS bigint[]
    LANGUAGE plpgsql
    AS $$
DECLARE
    drawn bigint := pg_sequence_last_value(positions);
    -- A lock holds the low half of a position. One that was taken since `drawn` was read lies ahead of it.
    behind bigint := (
        SELECT max((drawn - objid::bigint)::bit(32)::int) FROM pg_locks
        WHERE locktype = 'advisory' AND classid = positions AND objsubid = 2
        AND database = (SELECT oid FROM pg_database WHERE datname = current_database()));
BEGIN
    RETURN ARRAY[drawn - greatest(behind, 0), drawn];
END $$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: agendum_migrations; Type: TABLE; Schema: stored; Owner: -
--

CREATE TABLE stored.agendum_migrations (
    version integer NOT NULL
);


--
-- Name: broadcasts; Type: TABLE; Schema: stored; Owner: -
--

CREATE TABLE stored.broadcasts (
    "position" bigint NOT NULL,
    broadcast bigint NOT NULL,
    hops bigint NOT NULL,
    content bytea NOT NULL
);


--
-- Name: copies; Type: TABLE; Schema: stored; Owner: -
--

CREATE TABLE stored.copies (
    family bigint NOT NULL,
    instance bigint NOT NULL,
    reader text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    sender text COLLATE pg_catalog."C",
    sent bigint NOT NULL,
    read bigint
);


--
-- Name: counters; Type: TABLE; Schema: stored; Owner: -
--

CREATE TABLE stored.counters (
    last_family bigint NOT NULL,
    last_deployment bigint NOT NULL,
    last_definition bigint NOT NULL,
    retired_position bigint NOT NULL,
    catalogue bigint NOT NULL
);


--
-- Name: definitions; Type: TABLE; Schema: stored; Owner: -
--

CREATE TABLE stored.definitions (
    id bigint NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    tenant text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    latest smallint NOT NULL,
    deleted smallint NOT NULL,
    active_from bigint NOT NULL,
    active_to bigint,
    deployment bigint NOT NULL,
    resource text NOT NULL COLLATE pg_catalog."C",
    dialect text NOT NULL COLLATE pg_catalog."C",
    name text COLLATE pg_catalog."C",
    category text COLLATE pg_catalog."C",
    version_tag text COLLATE pg_catalog."C",
    description text COLLATE pg_catalog."C",
    ids bytea NOT NULL
);


--
-- Name: deliveries; Type: TABLE; Schema: stored; Owner: -
--

CREATE TABLE stored.deliveries (
    "position" bigint NOT NULL,
    broadcast bigint NOT NULL,
    receiver bigint NOT NULL,
    family bigint,
    subscriptions bytea,
    definition bigint,
    node bigint
);


--
-- Name: departed; Type: TABLE; Schema: stored; Owner: -
--

CREATE TABLE stored.departed (
    head bigint NOT NULL,
    family bigint NOT NULL,
    revision bigint NOT NULL
);


--
-- Name: deployments; Type: TABLE; Schema: stored; Owner: -
--

CREATE TABLE stored.deployments (
    id bigint NOT NULL,
    name text COLLATE pg_catalog."C",
    category text COLLATE pg_catalog."C",
    tenant text NOT NULL COLLATE pg_catalog."C",
    deployed bigint NOT NULL,
    deleted smallint NOT NULL
);


--
-- Name: documents; Type: TABLE; Schema: stored; Owner: -
--

CREATE TABLE stored.documents (
    shelf text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    content bytea NOT NULL
);


--
-- Name: families; Type: TABLE; Schema: stored; Owner: -
--

CREATE TABLE stored.families (
    family bigint NOT NULL,
    revision bigint NOT NULL,
    head bigint NOT NULL,
    holder bigint,
    held_until bigint
)
WITH (fillfactor='80');


--
-- Name: followers; Type: TABLE; Schema: stored; Owner: -
--

CREATE TABLE stored.followers (
    name text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    expires bigint
);


--
-- Name: former_ids; Type: TABLE; Schema: stored; Owner: -
--

CREATE TABLE stored.former_ids (
    kind bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    number bigint NOT NULL,
    local bigint NOT NULL,
    born bigint NOT NULL
);


--
-- Name: indexed_variables; Type: TABLE; Schema: stored; Owner: -
--

CREATE TABLE stored.indexed_variables (
    name text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: instances; Type: TABLE; Schema: stored; Owner: -
--

CREATE TABLE stored.instances (
    family bigint NOT NULL,
    local bigint NOT NULL,
    open smallint NOT NULL,
    "position" bigint NOT NULL,
    process text NOT NULL COLLATE pg_catalog."C",
    definition bigint NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    suspended smallint NOT NULL,
    business_key text COLLATE pg_catalog."C",
    name text COLLATE pg_catalog."C",
    parent bigint,
    starter text COLLATE pg_catalog."C",
    started bigint NOT NULL,
    start_node text NOT NULL COLLATE pg_catalog."C",
    ended bigint,
    ending smallint,
    end_node text COLLATE pg_catalog."C",
    reason text COLLATE pg_catalog."C",
    outcome smallint,
    serial text COLLATE pg_catalog."C"
);


--
-- Name: jobs; Type: TABLE; Schema: stored; Owner: -
--

CREATE TABLE stored.jobs (
    family bigint NOT NULL,
    local bigint NOT NULL,
    "position" bigint NOT NULL,
    instance bigint NOT NULL,
    token bigint NOT NULL,
    created bigint NOT NULL,
    kind smallint NOT NULL,
    due bigint NOT NULL,
    ready bigint,
    runner bigint,
    priority bigint NOT NULL,
    attempts_left bigint NOT NULL,
    failures bigint NOT NULL,
    own_attempts smallint NOT NULL,
    visit bigint,
    changed bigint NOT NULL,
    node text NOT NULL COLLATE pg_catalog."C",
    topic text COLLATE pg_catalog."C",
    worker text COLLATE pg_catalog."C",
    account text COLLATE pg_catalog."C",
    details bigint,
    cause text COLLATE pg_catalog."C",
    error text COLLATE pg_catalog."C"
)
WITH (autovacuum_vacuum_scale_factor='0.02');


--
-- Name: journal; Type: TABLE; Schema: stored; Owner: -
--

CREATE TABLE stored.journal (
    "position" bigint NOT NULL,
    family bigint NOT NULL,
    revision bigint NOT NULL,
    previous bigint,
    command bigint NOT NULL,
    entry bytea NOT NULL
);


--
-- Name: large_values; Type: TABLE; Schema: stored; Owner: -
--

CREATE TABLE stored.large_values (
    family bigint NOT NULL,
    local bigint NOT NULL,
    value bytea NOT NULL
);


--
-- Name: links; Type: TABLE; Schema: stored; Owner: -
--

CREATE TABLE stored.links (
    family bigint NOT NULL,
    owner bigint NOT NULL,
    is_group smallint NOT NULL,
    party text NOT NULL COLLATE pg_catalog."C",
    role text NOT NULL COLLATE pg_catalog."C",
    offered smallint NOT NULL,
    "position" bigint
);


--
-- Name: organisation; Type: TABLE; Schema: stored; Owner: -
--

CREATE TABLE stored.organisation (
    revision bigint NOT NULL,
    content bytea
);


--
-- Name: positions; Type: SEQUENCE; Schema: stored; Owner: -
--

CREATE SEQUENCE stored.positions
    START WITH 0
    INCREMENT BY 1
    MINVALUE 0
    NO MAXVALUE
    CACHE 1;


--
-- Name: proxies; Type: TABLE; Schema: stored; Owner: -
--

CREATE TABLE stored.proxies (
    id bigint NOT NULL,
    principal text NOT NULL COLLATE pg_catalog."C",
    deputy text NOT NULL COLLATE pg_catalog."C",
    begins bigint NOT NULL,
    ends bigint,
    processes bytea NOT NULL,
    open_tasks smallint NOT NULL,
    set_by text NOT NULL COLLATE pg_catalog."C",
    tenant text COLLATE pg_catalog."C"
);


--
-- Name: proxies_id_seq; Type: SEQUENCE; Schema: stored; Owner: -
--

ALTER TABLE stored.proxies ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME stored.proxies_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: readings; Type: TABLE; Schema: stored; Owner: -
--

CREATE TABLE stored.readings (
    family bigint NOT NULL,
    revision bigint NOT NULL,
    instance bigint NOT NULL,
    reader text NOT NULL COLLATE pg_catalog."C",
    read bigint NOT NULL
);


--
-- Name: requests; Type: TABLE; Schema: stored; Owner: -
--

CREATE TABLE stored.requests (
    key text NOT NULL COLLATE pg_catalog."C",
    expires bigint NOT NULL,
    fingerprint bytea NOT NULL,
    reply bytea NOT NULL
);


--
-- Name: resources; Type: TABLE; Schema: stored; Owner: -
--

CREATE TABLE stored.resources (
    deployment bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    bytes bytea NOT NULL
);


--
-- Name: serials; Type: TABLE; Schema: stored; Owner: -
--

CREATE TABLE stored.serials (
    tenant text NOT NULL COLLATE pg_catalog."C",
    prefix text NOT NULL COLLATE pg_catalog."C",
    suffix text NOT NULL COLLATE pg_catalog."C",
    last bigint NOT NULL
);


--
-- Name: snapshots; Type: TABLE; Schema: stored; Owner: -
--

CREATE TABLE stored.snapshots (
    family bigint NOT NULL,
    revision bigint NOT NULL,
    state bytea NOT NULL
);


--
-- Name: start_timers; Type: TABLE; Schema: stored; Owner: -
--

CREATE TABLE stored.start_timers (
    definition bigint NOT NULL,
    node bigint NOT NULL,
    turn bigint NOT NULL,
    due bigint,
    ready bigint,
    runner bigint,
    attempts_left bigint NOT NULL,
    recurrence bytea,
    error text COLLATE pg_catalog."C"
);


--
-- Name: start_triggers; Type: TABLE; Schema: stored; Owner: -
--

CREATE TABLE stored.start_triggers (
    name text NOT NULL COLLATE pg_catalog."C",
    kind smallint NOT NULL,
    definition bigint NOT NULL,
    node bigint NOT NULL
);


--
-- Name: starters; Type: TABLE; Schema: stored; Owner: -
--

CREATE TABLE stored.starters (
    definition bigint NOT NULL,
    is_group smallint NOT NULL,
    party text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: subscriptions; Type: TABLE; Schema: stored; Owner: -
--

CREATE TABLE stored.subscriptions (
    family bigint NOT NULL,
    local bigint NOT NULL,
    "position" bigint NOT NULL,
    instance bigint NOT NULL,
    token bigint NOT NULL,
    created bigint NOT NULL,
    node text NOT NULL COLLATE pg_catalog."C",
    kind smallint NOT NULL,
    name text COLLATE pg_catalog."C"
);


--
-- Name: tasks; Type: TABLE; Schema: stored; Owner: -
--

CREATE TABLE stored.tasks (
    family bigint NOT NULL,
    open smallint NOT NULL,
    local bigint NOT NULL,
    "position" bigint NOT NULL,
    instance bigint NOT NULL,
    token bigint NOT NULL,
    node text NOT NULL COLLATE pg_catalog."C",
    created bigint NOT NULL,
    priority bigint NOT NULL,
    assignee text COLLATE pg_catalog."C",
    owner text COLLATE pg_catalog."C",
    delegation smallint,
    claimed bigint,
    due bigint,
    follow_up bigint,
    ended bigint,
    ending smallint,
    ended_by text COLLATE pg_catalog."C",
    visit bigint NOT NULL,
    hold smallint,
    verdict smallint,
    doer text COLLATE pg_catalog."C",
    name text COLLATE pg_catalog."C",
    category text COLLATE pg_catalog."C",
    form_key text COLLATE pg_catalog."C",
    reason text COLLATE pg_catalog."C",
    description text COLLATE pg_catalog."C"
);


--
-- Name: variables; Type: TABLE; Schema: stored; Owner: -
--

CREATE TABLE stored.variables (
    family bigint NOT NULL,
    owner bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    indexed_name text COLLATE pg_catalog."C",
    class smallint NOT NULL,
    number numeric NOT NULL,
    text text NOT NULL COLLATE pg_catalog."C"
);


--
-- Data for Name: agendum_migrations; Type: TABLE DATA; Schema: stored; Owner: -
--

COPY stored.agendum_migrations (version) FROM stdin;
1
\.


--
-- Data for Name: broadcasts; Type: TABLE DATA; Schema: stored; Owner: -
--

COPY stored.broadcasts ("position", broadcast, hops, content) FROM stdin;
76	0	0	\\x018262676fa1656865617264f5f4f265cf
\.


--
-- Data for Name: copies; Type: TABLE DATA; Schema: stored; Owner: -
--

COPY stored.copies (family, instance, reader, "position", sender, sent, read) FROM stdin;
27	0	hr	62	employee	1772416380000	\N
\.


--
-- Data for Name: counters; Type: TABLE DATA; Schema: stored; Owner: -
--

COPY stored.counters (last_family, last_deployment, last_definition, retired_position, catalogue) FROM stdin;
63	5	26	76	5
\.


--
-- Data for Name: definitions; Type: TABLE DATA; Schema: stored; Owner: -
--

COPY stored.definitions (id, key, tenant, version, latest, deleted, active_from, active_to, deployment, resource, dialect, name, category, version_tag, description, ids) FROM stdin;
1	person		1	0	0	-9223372036854775808	\N	1	0.bpmn	standard	\N	urn:test	\N	\N	\\x01828566706572736f6e6b706572736f6e537461727466726576696577667365636f6e6469706572736f6e456e648372706572736f6e53746172742d7265766965776d7265766965772d7365636f6e64707365636f6e642d706572736f6e456e6478fdda4d
2	trigger		1	1	0	-9223372036854775808	\N	1	1.bpmn	standard	\N	urn:test	\N	\N	\\x01828467747269676765726c74726967676572537461727467726563656976656a74726967676572456e6482747472696767657253746172742d7265636569766572726563656976652d74726967676572456e64f89a2f2b
3	worker		1	1	0	-9223372036854775808	\N	1	2.bpmn	standard	\N	urn:test	\N	\N	\\x01828466776f726b65726b776f726b65725374617274647368697069776f726b6572456e648270776f726b657253746172742d736869706e736869702d776f726b6572456e6419b872df
4	message		1	1	0	-9223372036854775808	\N	1	3.bpmn	standard	\N	urn:test	\N	\N	\\x018284676d6573736167656c6d6573736167655374617274677061796d656e746a6d657373616765456e6482746d65737361676553746172742d7061796d656e74727061796d656e742d6d657373616765456e64fe739ab9
5	signal		1	1	0	-9223372036854775808	\N	1	4.bpmn	standard	\N	urn:test	\N	\N	\\x018284667369676e616c6b7369676e616c5374617274656c69676874697369676e616c456e6482717369676e616c53746172742d6c696768746f6c696768742d7369676e616c456e64f376792d
6	timer		1	1	0	-9223372036854775808	\N	1	5.bpmn	standard	\N	urn:test	\N	\N	\\x0182846574696d65726a74696d657253746172746570617573656874696d6572456e64827074696d657253746172742d70617573656e70617573652d74696d6572456e640efaba6a
7	condition		1	1	0	-9223372036854775808	\N	1	6.bpmn	standard	\N	urn:test	\N	\N	\\x01828469636f6e646974696f6e6e636f6e646974696f6e53746172746972656164696e6573736c636f6e646974696f6e456e64827818636f6e646974696f6e53746172742d72656164696e6573737672656164696e6573732d636f6e646974696f6e456e64614f08ee
8	call		1	1	0	-9223372036854775808	\N	1	7.bpmn	standard	\N	urn:test	\N	\N	\\x0182846463616c6c6963616c6c53746172746663616c6c65726763616c6c456e64827063616c6c53746172742d63616c6c65726e63616c6c65722d63616c6c456e648ddf6d13
9	scope		1	1	0	-9223372036854775808	\N	1	8.bpmn	standard	\N	urn:test	\N	\N	\\x0182896573636f70656a73636f7065537461727466696e736964656b696e73696465537461727465706175736569696e73696465456e646873636f7065456e64656461696c796672656d696e648571696e7369646553746172742d70617573656f70617573652d696e73696465456e647173636f706553746172742d696e736964656f696e736964652d73636f7065456e646c6461696c792d72656d696e64ae7a2992
10	race		1	1	0	-9223372036854775808	\N	1	9.bpmn	standard	\N	urn:test	\N	\N	\\x018286647261636569726163655374617274656669727374677061796d656e746772616365456e64657061757365846f7261636553746172742d66697273746d66697273742d7061796d656e746f7061796d656e742d72616365456e646b66697273742d7061757365724b5418
11	adHoc		1	1	0	-9223372036854775808	\N	1	10.bpmn	standard	\N	urn:test	\N	\N	\\x018285656164486f636a6164486f6353746172746663686f6963656663686f73656e686164486f63456e6482716164486f6353746172742d63686f6963656f63686f6963652d6164486f63456e644480225b
12	flaky		1	1	0	-9223372036854775808	\N	1	11.bpmn	standard	\N	urn:test	\N	\N	\\x01828465666c616b796a666c616b79537461727464626f6f6b68666c616b79456e64826f666c616b7953746172742d626f6f6b6d626f6f6b2d666c616b79456e64bf7e1537
13	async		1	1	0	-9223372036854775808	\N	1	12.bpmn	standard	\N	urn:test	\N	\N	\\x018284656173796e636a6173796e635374617274656c61746572686173796e63456e6482706173796e6353746172742d6c617465726e6c617465722d6173796e63456e64838ad659
14	parallel		1	1	0	-9223372036854775808	\N	1	13.bpmn	standard	\N	urn:test	\N	\N	\\x01828768706172616c6c656c6d706172616c6c656c537461727464666f726b66726576696577646a6f696e6b706172616c6c656c456e64667365636f6e648672706172616c6c656c53746172742d666f726b6b666f726b2d7265766965776b7265766965772d6a6f696e706a6f696e2d706172616c6c656c456e646b666f726b2d7365636f6e646b7365636f6e642d6a6f696e329c8861
15	inclusive		1	1	0	-9223372036854775808	\N	1	14.bpmn	standard	\N	urn:test	\N	\N	\\x01828769696e636c75736976656e696e636c7573697665537461727464666f726b66726576696577646a6f696e6c696e636c7573697665456e64667365636f6e648673696e636c757369766553746172742d666f726b6b666f726b2d7265766965776b7265766965772d6a6f696e716a6f696e2d696e636c7573697665456e646b666f726b2d7365636f6e646b7365636f6e642d6a6f696ecfa65f9d
16	together		1	1	0	-9223372036854775808	\N	1	15.bpmn	standard	\N	urn:test	\N	\N	\\x01828468746f6765746865726d746f6765746865725374617274667265766965776b746f676574686572456e648274746f67657468657253746172742d726576696577727265766965772d746f676574686572456e6444ea57f0
17	inTurn		1	1	0	-9223372036854775808	\N	1	16.bpmn	standard	\N	urn:test	\N	\N	\\x01828466696e5475726e6b696e5475726e53746172746672657669657769696e5475726e456e648272696e5475726e53746172742d726576696577707265766965772d696e5475726e456e64bdcaddf8
18	undoable		1	1	0	-9223372036854775808	\N	1	17.bpmn	standard	\N	urn:test	\N	\N	\\x01828868756e646f61626c656d756e646f61626c65537461727466726576696577667365636f6e6464756e646f6b756e646f61626c65456e6466726566756e6466756e646f6e658474756e646f61626c6553746172742d7265766965776d7265766965772d7365636f6e646b7365636f6e642d756e646f70756e646f2d756e646f61626c65456e64f434b1ec
19	undoing		1	1	0	-9223372036854775808	\N	1	18.bpmn	standard	\N	urn:test	\N	\N	\\x01828767756e646f696e676c756e646f696e6753746172746672657669657764756e646f6a756e646f696e67456e6466726566756e6466756e646f6e658373756e646f696e6753746172742d7265766965776b7265766965772d756e646f6f756e646f2d756e646f696e67456e6409511207
20	hourly		1	1	0	-9223372036854775808	\N	1	19.bpmn	standard	\N	urn:test	\N	\N	\\x01828266686f75726c79647469636b804d13bf56
21	leave		1	1	0	-9223372036854775808	\N	2	leave.jpdl.xml	jpdl	leave	\N	\N	A manager decides on every request, and a director too on those of more than three days.	\\x018287656c656176656d6d616e616765725265766965776f6d616e616765724465636973696f6e6e6469726563746f72526576696577706469726563746f724465636973696f6e676772616e746564677265667573656487781d6d616e616765725265766965773e6d616e616765724465636973696f6e78216d616e616765724465636973696f6e3e5265667573656420e4b88de5908ce6848f78286d616e616765724465636973696f6e3e4f7665722033206461797320e8b685e8bf87e4b889e5a4a9776d616e616765724465636973696f6e3e6772616e746564781f6469726563746f725265766965773e6469726563746f724465636973696f6e78206469726563746f724465636973696f6e3e417070726f76656420e5908ce6848f78186469726563746f724465636973696f6e3e726566757365649b16ffe1
22	chart		1	1	0	-9223372036854775808	\N	2	chart.jpdl.xml	jpdl	chart	\N	\N	\N	\\x01828965636861727465737461727464666f726b6477616974656f757465726a6f757465722f776f726b6463616c6c646a6f696e63656e64896a73746172743e666f726b66666f726b3e6166666f726b3e6266666f726b3e6366666f726b3e6467776169743e6f6e726f757465722f776f726b3e2e2e2f6a6f696e6963616c6c3e6a6f696e686a6f696e3e656e64449308e3
23	expense		1	1	0	-9223372036854775808	\N	3	expense.bpmn	standard	Expense claim 报销	urn:example	\N	\N	\\x01828b67657870656e736565636c61696d676d616e6167657264666f726b6766696e616e63656a636f6d706c69616e6365646a6f696e6473697a65686469726563746f72676361736869657264706169648b69746f4d616e6167657266746f466f726b69746f46696e616e63656c746f436f6d706c69616e63656b66726f6d46696e616e63656e66726f6d436f6d706c69616e636566746f53697a6565736d616c6c656c6172676569746f4361736869657266746f50616964128fb422
24	timeoff		1	1	0	-9223372036854775808	\N	3	timeoff.snaker	snaker	请假	\N	\N	\N	\\x0182876774696d656f6666657374617274656170706c79676d616e61676572666c656e677468686469726563746f7263656e648667746f4170706c7969746f4d616e6167657268746f4c656e6774686573686f7274646c6f6e6765746f456e641d32d130
25	agendum-standalone-task		1	1	0	-9223372036854775808	\N	4	standalone-task.bpmn	standard	Standalone task	agendum	\N	\N	\\x018284776167656e64756d2d7374616e64616c6f6e652d7461736b657374617274647461736b63656e6482646f70656e65636c6f73656becc523
26	person		2	1	0	-9223372036854775808	\N	5	person.bpmn	flowable	\N	urn:test	\N	\N	\\x01828666706572736f6e6b706572736f6e5374617274677265636569766566726576696577667365636f6e6469706572736f6e456e648473706572736f6e53746172742d726563656976656e726563656976652d7265766965776d7265766965772d7365636f6e64707365636f6e642d706572736f6e456e6401b177bd
\.


--
-- Data for Name: deliveries; Type: TABLE DATA; Schema: stored; Owner: -
--

COPY stored.deliveries ("position", broadcast, receiver, family, subscriptions, definition, node) FROM stdin;
76	0	0	6	\\x018104db76de36	\N	\N
\.


--
-- Data for Name: departed; Type: TABLE DATA; Schema: stored; Owner: -
--

COPY stored.departed (head, family, revision) FROM stdin;
\.


--
-- Data for Name: deployments; Type: TABLE DATA; Schema: stored; Owner: -
--

COPY stored.deployments (id, name, category, tenant, deployed, deleted) FROM stdin;
1	\N	\N		1772416200000	0
2	\N	\N		1772416200000	0
3	\N	\N		1772416200000	0
4	agendum-standalone-task	\N		1772416380000	0
5	\N	\N		1772416380000	0
\.


--
-- Data for Name: documents; Type: TABLE DATA; Schema: stored; Owner: -
--

COPY stored.documents (shelf, key, revision, content) FROM stdin;
batch-numbers	last	-3438501571854876084	\\x31
batches	18446744073709551614	3414695384719789013	\\x7b226261746368223a7b226964223a312c22616374696f6e223a226d696772617465222c22726561736f6e223a6e756c6c2c226279223a2261646d696e222c2274656e616e74223a6e756c6c2c2263726561746564223a22323032362d30332d30325430313a35333a30305a222c22656e646564223a6e756c6c2c22737461747573223a2272756e6e696e67222c22746f74616c223a312c22646f6e65223a302c226661696c6564223a302c22676f6e65223a307d2c227065726d6974223a6e756c6c2c226c65617365645f756e74696c223a222d3030393939392d30312d30325430313a35393a35395a222c226b6579223a6e756c6c7d
batch-repairs	18446744073709551614	-4793731759561009683	\\x84820784181a80f4f4a0f601
batch-items	18446744073709551614.0000000000	5107628079567818948	\\x5b7b226e756d626572223a312c226964223a223332222c22737461747573223a2270656e64696e67227d5d
accounts	erp	2515626414535837376	\\x7b227065726d6974223a7b226163636f756e74223a22657270222c22726f6c6573223a5b2273657276696365225d2c2274656e616e74223a6e756c6c2c22746f70696373223a6e756c6c7d2c2264697361626c6564223a66616c73652c2270617373776f7264223a22246172676f6e32696424763d3139246d3d31393435362c743d322c703d312463385764465a5a6b6c6738454737417059576d6a4b412432384c2f756e6a4f6278794b567944424c4762465a7277625242677a68734b4c3635426c4f42486f646e6f222c22746f6b656e73223a5b7b22746f6b656e223a7b226964223a22304538466e4536376677504c222c226e616d65223a22636f6d6d616e64206c696e65222c2263726561746564223a22323032372d30312d30325431363a30383a32332e3631323038333433345a222c2265787069726573223a6e756c6c7d2c22646967657374223a2246776a656b555f45344141456331356149556d546b5566634f5f5730774c6b394673655f365a4a4c64356f227d5d7d
\.


--
-- Data for Name: families; Type: TABLE DATA; Schema: stored; Owner: -
--

COPY stored.families (family, revision, head, holder, held_until) FROM stdin;
1	4	4	\N	\N
2	1	5	\N	\N
3	1	6	\N	\N
4	2	30	\N	\N
5	1	8	\N	\N
6	1	9	\N	\N
7	1	10	\N	\N
8	1	11	\N	\N
9	1	12	\N	\N
10	1	13	\N	\N
11	1	14	\N	\N
12	1	15	\N	\N
13	1	16	\N	\N
14	1	17	\N	\N
15	2	19	\N	\N
16	2	21	\N	\N
17	2	23	\N	\N
18	2	25	\N	\N
19	2	27	\N	\N
20	2	29	\N	\N
21	2	32	\N	\N
22	1	33	\N	\N
23	17	50	\N	\N
24	2	52	\N	\N
25	2	54	\N	\N
26	3	57	\N	\N
27	5	62	\N	\N
28	3	65	\N	\N
29	4	69	\N	\N
30	2	73	\N	\N
31	2	74	\N	\N
32	1	72	\N	\N
33	1	75	\N	\N
34	1	77	\N	\N
\.


--
-- Data for Name: followers; Type: TABLE DATA; Schema: stored; Owner: -
--

COPY stored.followers (name, "position", expires) FROM stdin;
\.


--
-- Data for Name: former_ids; Type: TABLE DATA; Schema: stored; Owner: -
--

COPY stored.former_ids (kind, id, number, local, born) FROM stdin;
0	old-1	33	3	1700000000000
0	old-2	33	8	1700000000000
0	old-instance	33	0	1700000000000
\.


--
-- Data for Name: indexed_variables; Type: TABLE DATA; Schema: stored; Owner: -
--

COPY stored.indexed_variables (name) FROM stdin;
order
\.


--
-- Data for Name: instances; Type: TABLE DATA; Schema: stored; Owner: -
--

COPY stored.instances (family, local, open, "position", process, definition, tenant, suspended, business_key, name, parent, starter, started, start_node, ended, ending, end_node, reason, outcome, serial) FROM stdin;
1	0	1	1	flaky	12		0	\N	\N	\N	\N	1772416200000	flakyStart	\N	\N	\N	\N	\N	\N
2	0	1	5	person	1		0	\N	\N	\N	\N	1772416380000	personStart	\N	\N	\N	\N	\N	\N
3	0	1	6	trigger	2		0	\N	\N	\N	\N	1772416380000	triggerStart	\N	\N	\N	\N	\N	\N
4	0	1	7	worker	3		0	\N	\N	\N	\N	1772416380000	workerStart	\N	\N	\N	\N	\N	\N
5	0	1	8	message	4		0	\N	\N	\N	\N	1772416380000	messageStart	\N	\N	\N	\N	\N	\N
6	0	1	9	signal	5		0	\N	\N	\N	\N	1772416380000	signalStart	\N	\N	\N	\N	\N	\N
7	0	1	10	timer	6		0	\N	\N	\N	\N	1772416380000	timerStart	\N	\N	\N	\N	\N	\N
8	0	1	11	condition	7		0	\N	\N	\N	\N	1772416380000	conditionStart	\N	\N	\N	\N	\N	\N
9	0	1	12	call	8		0	\N	\N	\N	\N	1772416380000	callStart	\N	\N	\N	\N	\N	\N
9	4	1	12	person	1		0	\N	\N	0	\N	1772416380000	personStart	\N	\N	\N	\N	\N	\N
10	0	1	13	scope	9		0	\N	\N	\N	\N	1772416380000	scopeStart	\N	\N	\N	\N	\N	\N
11	0	1	14	race	10		0	\N	\N	\N	\N	1772416380000	raceStart	\N	\N	\N	\N	\N	\N
12	0	1	15	adHoc	11		0	\N	\N	\N	\N	1772416380000	adHocStart	\N	\N	\N	\N	\N	\N
13	0	1	16	flaky	12		0	\N	\N	\N	\N	1772416380000	flakyStart	\N	\N	\N	\N	\N	\N
14	0	1	17	async	13		0	\N	\N	\N	\N	1772416380000	asyncStart	\N	\N	\N	\N	\N	\N
15	0	1	18	parallel	14		0	\N	\N	\N	\N	1772416380000	parallelStart	\N	\N	\N	\N	\N	\N
16	0	1	20	inclusive	15		0	\N	\N	\N	\N	1772416380000	inclusiveStart	\N	\N	\N	\N	\N	\N
17	0	1	22	together	16		0	\N	\N	\N	\N	1772416380000	togetherStart	\N	\N	\N	\N	\N	\N
18	0	1	24	inTurn	17		0	\N	\N	\N	\N	1772416380000	inTurnStart	\N	\N	\N	\N	\N	\N
19	0	1	26	undoable	18		0	\N	\N	\N	\N	1772416380000	undoableStart	\N	\N	\N	\N	\N	\N
20	0	1	28	undoing	19		0	\N	\N	\N	\N	1772416380000	undoingStart	\N	\N	\N	\N	\N	\N
21	0	1	31	chart	22		0	\N	\N	\N	\N	1772416380000	start	\N	\N	\N	\N	\N	\N
21	13	1	32	leave	21		0	\N	\N	0	\N	1772416380000	managerReview	\N	\N	\N	\N	\N	\N
22	0	1	33	agendum-standalone-task	25		0	\N	\N	\N	\N	1772416380000	start	\N	\N	\N	\N	\N	\N
23	0	1	34	person	1		0	订单-17	\N	\N	employee	1772416380000	personStart	\N	\N	\N	\N	\N	\N
24	0	1	51	person	1		1	\N	\N	\N	\N	1772416380000	personStart	\N	\N	\N	\N	\N	\N
25	0	0	53	person	1		0	\N	\N	\N	\N	1772416380000	personStart	1772416380000	4	\N	not needed	2	\N
26	0	1	55	expense	23		0	\N	\N	\N	employee	1772416380000	claim	\N	\N	\N	\N	\N	\N
27	0	1	58	expense	23		0	\N	\N	\N	employee	1772416380000	claim	\N	\N	\N	\N	\N	\N
28	0	1	63	expense	23		0	\N	\N	\N	employee	1772416380000	claim	\N	\N	\N	\N	\N	\N
29	0	1	66	timeoff	24		0	\N	\N	\N	employee	1772416380000	start	\N	\N	\N	\N	\N	LV20260302-001
30	0	1	70	person	1		0	\N	\N	\N	\N	1772416380000	personStart	\N	\N	\N	\N	\N	\N
31	0	1	71	person	26		0	\N	\N	\N	\N	1772416380000	personStart	\N	\N	\N	\N	\N	\N
31	5	-1	74	person	1		0	\N	\N	0	\N	1772416380000		\N	\N	\N	\N	\N	\N
32	0	1	72	person	1		0	\N	\N	\N	\N	1772416380000	personStart	\N	\N	\N	\N	\N	\N
33	0	1	75	parallel	14		0	\N	\N	\N	\N	1700000000000	parallelStart	\N	\N	\N	\N	\N	\N
34	0	1	77	signal	5		0	\N	\N	\N	\N	1772416380000	signalStart	\N	\N	\N	\N	\N	\N
\.


--
-- Data for Name: jobs; Type: TABLE DATA; Schema: stored; Owner: -
--

COPY stored.jobs (family, local, "position", instance, token, created, kind, due, ready, runner, priority, attempts_left, failures, own_attempts, visit, changed, node, topic, worker, account, details, cause, error) FROM stdin;
1	3	1	0	1	1772416200000	0	1772416330000	\N	\N	0	0	3	1	\N	1772416320000	book	\N	\N	\N	\N	handler-failed	no answer\n  --> 11.bpmn:2:149 (book)
4	4	7	0	1	1772416380000	2	1772416680000	1772416680000	\N	0	3	0	0	3	1772416380000	ship	shipping	printer	\N	\N	\N	\N
7	4	10	0	1	1772416380000	1	1772502780000	1772502780000	\N	0	3	0	0	3	1772416380000	pause	\N	\N	\N	\N	\N	\N
10	4	13	0	1	1772416380000	1	1772445180000	1772445180000	\N	0	3	0	0	3	1772416380000	daily	\N	\N	\N	\N	\N	\N
10	8	13	0	5	1772416380000	1	1772502780000	1772502780000	\N	0	3	0	0	7	1772416380000	pause	\N	\N	\N	\N	\N	\N
11	5	14	0	1	1772416380000	1	1772502780000	1772502780000	\N	0	3	0	0	3	1772416380000	pause	\N	\N	\N	\N	\N	\N
13	3	16	0	1	1772416380000	0	1772416380000	1772416380000	\N	0	3	0	0	\N	1772416380000	book	\N	\N	\N	\N	\N	\N
14	3	17	0	1	1772416380000	0	1772416380000	1772416380000	\N	0	3	0	0	\N	1772416380000	later	\N	\N	\N	\N	\N	\N
21	9	32	0	4	1772416380000	1	1772675580000	1772675580000	\N	0	3	0	0	8	1772416380000	wait	\N	\N	\N	\N	\N	\N
21	17	32	13	14	1772416380000	1	1772589180000	1772589180000	\N	0	3	0	0	15	1772416380000	managerReview	\N	\N	\N	\N	\N	\N
\.


--
-- Data for Name: journal; Type: TABLE DATA; Schema: stored; Owner: -
--

COPY stored.journal ("position", family, revision, previous, command, entry) FROM stdin;
1	1	1	\N	-1367769752	\\x01821b0000019cac3ced4087830000910c1b0000019cac3ced4001f4f6f6f6f6f6f6f6f6f6f6f6f6f4840a00666d656e6465648200f6850301000181008305010282080184040102008312038d00010281001b0000019cac3ced40000300f6f6f6f6f49b4bb014
2	1	2	1	-1344638798	\\x01821b0000019cac3ced4081831303850078246e6f20616e737765720a20202d2d3e2031312e62706d6e3a323a3134392028626f6f6b29021b0000019cac3d14506e68616e646c65722d6661696c6564ec78655b
3	1	3	2	581342609	\\x01821b0000019cac3dd7a081831303850078246e6f20616e737765720a20202d2d3e2031312e62706d6e3a323a3134392028626f6f6b29011b0000019cac3dfeb06e68616e646c65722d6661696c6564c1ac4b15
4	1	4	3	-137339876	\\x01821b0000019cac3ec20081831303850078246e6f20616e737765720a20202d2d3e2031312e62706d6e3a323a3134392028626f6f6b29001b0000019cac3ee9106e68616e646c65722d6661696c65648c9d6c6a
5	2	1	\N	1634190703	\\x01821b0000019cac3fac608983000091011b0000019cac3fac6001f4f6f6f6f6f6f6f6f6f6f6f6f6f4840a006572656164798200f4840a00666d656e6465648200f68503010001810083050102820801840401020083050103830d0487000102031b0000019cac3fac6018326652657669657753218dee
6	3	1	\N	1316224024	\\x01821b0000019cac3fac608983000091021b0000019cac3fac6001f4f6f6f6f6f6f6f6f6f6f6f6f6f4840a006572656164798200f4840a00666d656e6465648200f6850301000181008305010282080184040102008305010383070100effa0f2d
7	4	1	\N	-1607233907	\\x01821b0000019cac3fac608983000091031b0000019cac3fac6001f4f6f6f6f6f6f6f6f6f6f6f6f6f4840a006572656164798200f4840a00666d656e6465648200f685030100018100830501028208018404010200830501038312048d0001028204687368697070696e671b0000019cac3fac60000300f6f6f6f6f47ea3c928
8	5	1	\N	-735917587	\\x01821b0000019cac3fac608983000091041b0000019cac3fac6001f4f6f6f6f6f6f6f6f6f6f6f6f6f4840a006572656164798200f4840a00666d656e6465648200f68503010001810083050102820801840401020083050103831504840001028200647061696436501bd1
9	6	1	\N	1102794711	\\x01821b0000019cac3fac608983000091051b0000019cac3fac6001f4f6f6f6f6f6f6f6f6f6f6f6f6f4840a006572656164798200f4840a00666d656e6465648200f6850301000181008305010282080184040102008305010383150484000102820162676fd2dcf233
10	7	1	\N	1941607595	\\x01821b0000019cac3fac608983000091061b0000019cac3fac6001f4f6f6f6f6f6f6f6f6f6f6f6f6f4840a006572656164798200f4840a00666d656e6465648200f685030100018100830501028208018404010200830501038312048d00010281021b0000019cb1660860000300f6f6f6f6f46a7bb474
11	8	1	\N	639810101	\\x01821b0000019cac3fac608983000091071b0000019cac3fac6001f4f6f6f6f6f6f6f6f6f6f6f6f6f4840a006572656164798200f4840a00666d656e6465648200f68503010001810083050102820801840401020083050103831504840001028103758f798c
12	9	1	\N	1697458753	\\x01821b0000019cac3fac609183000091081b0000019cac3fac6001f4f6f6f6f6f6f6f6f6f6f6f6f6f4840a006572656164798200f4840a00666d656e6465648200f6850301000181008305010282080184040102008305010383000491011b0000019cac3fac6001f4f6f6f6f6820001f6f6f6f6f6f6f6f4840a04666d656e6465648200f6840a046572656164798200f48503050401810083050506820805840405020083050507830d0887040502071b0000019cac3fac601832665265766965774ef1be20
13	10	1	\N	-480788994	\\x01821b0000019cac3fac608f83000091091b0000019cac3fac6001f4f6f6f6f6f6f6f6f6f6f6f6f6f4840a006572656164798200f4840a00666d656e6465648200f685030100018100830501028208018404010202830501038312048d000107820281820081841b0000019cac3fac608300001a01b7740001021b0000019cadf72060000300f6f6f6f6f485030501038100830505068208058404050400830505078312088d00050481021b0000019cb1660860000300f6f6f6f6f495f4ebce
14	11	1	\N	-2141484235	\\x01821b0000019cac3fac608a830000910a1b0000019cac3fac6001f4f6f6f6f6f6f6f6f6f6f6f6f6f4840a006572656164798200f4840a00666d656e6465648200f6850301000181008305010282080184040102008305010383150484000103820064706169648312058d00010581021b0000019cb1660860000300f6f6f6f6f418839d2c
15	12	1	\N	-1854512798	\\x01821b0000019cac3fac6088830000910b1b0000019cac3fac6001f4f6f6f6f6f6f6f6f6f6f6f6f6f4840a006572656164798200f4840a00666d656e6465648200f6850301000181008305010282080184040102008305010385a9e79a
16	13	1	\N	1919349642	\\x01821b0000019cac3fac6088830000910c1b0000019cac3fac6001f4f6f6f6f6f6f6f6f6f6f6f6f6f4840a006572656164798200f4840a00666d656e6465648200f6850301000181008305010282080184040102008312038d00010281001b0000019cac3fac60000300f6f6f6f6f411d0c737
17	14	1	\N	-2041383810	\\x01821b0000019cac3fac6088830000910d1b0000019cac3fac6001f4f6f6f6f6f6f6f6f6f6f6f6f6f4840a006572656164798200f4840a00666d656e6465648200f6850301000181008305010282080184040102008312038d00010281001b0000019cac3fac60000300f6f6f6f6f477b2c69b
18	15	1	\N	-425014507	\\x01821b0000019cac3fac608e830000910e1b0000019cac3fac6001f4f6f6f6f6f6f6f6f6f6f6f6f6f48503010001810083050102820801840401020083050103820801850304000281008404010301840404060483050105830d0687000103051b0000019cac3fac6018326652657669657783050407830d0886000406071b0000019cac3fac601832563960db
19	15	2	18	1509593936	\\x01821b0000019cac3fac6085830f06810082080184040104028305010983070101ed08b670
20	16	1	\N	-779447613	\\x01821b0000019cac3fac608e830000910f1b0000019cac3fac6001f4f6f6f6f6f6f6f6f6f6f6f6f6f48503010001810083050102820801840401020083050103820801850304000281008404010301840404060483050105830d0687000103051b0000019cac3fac6018326652657669657783050407830d0886000406071b0000019cac3fac601832bacb9c13
21	16	2	20	-619003287	\\x01821b0000019cac3fac6085830f06810082080184040104028305010983070101ed08b670
22	17	1	\N	-743364239	\\x01821b0000019cac3fac609583000091101b0000019cac3fac6001f4f6f6f6f6f6f6f6f6f6f6f6f6f48503010001810083050102820801840401020083060103840a016d6e724f66496e7374616e636573820003840a01766e724f66436f6d706c65746564496e7374616e636573820000840a01736e724f66416374697665496e7374616e6365738200038503040102820100840a046b6c6f6f70436f756e7465728200008503050102820101840a056b6c6f6f70436f756e7465728200018503060102820102840a066b6c6f6f70436f756e74657282000283050407830d0886000402031b0000019cac3fac60183283050509830d0a86000502031b0000019cac3fac6018328305060b830d0c86000602031b0000019cac3fac6018327ec2747b
23	17	2	22	-1339105082	\\x01821b0000019cac3fac6085830f088100840a01766e724f66436f6d706c65746564496e7374616e636573820001840a01736e724f66416374697665496e7374616e636573820002820804840904810001379be2ec
24	18	1	\N	-1497331075	\\x01821b0000019cac3fac608d83000091111b0000019cac3fac6001f4f6f6f6f6f6f6f6f6f6f6f6f6f48503010001810083050102820801840401020083060103840a016d6e724f66496e7374616e636573820003840a01766e724f66436f6d706c65746564496e7374616e636573820000840a01736e724f66416374697665496e7374616e6365738200018503040102820100840a046b6c6f6f70436f756e74657282000083050405830d0686000402031b0000019cac3fac601832f447d8fc
25	18	2	24	1230965367	\\x01821b0000019cac3fac6088830f068100840a01766e724f66436f6d706c65746564496e7374616e6365738200018208048409048100018503070102820101840a076b6c6f6f70436f756e74657282000183050708830d0986000702031b0000019cac3fac60183287b12a7b
26	19	1	\N	-636590124	\\x01821b0000019cac3fac608783000091121b0000019cac3fac6001f4f6f6f6f6f6f6f6f6f6f6f6f6f48503010001810083050102820801840401020083050103830d0487000102031b0000019cac3fac601832665265766965774637e5df
27	19	2	26	-241725756	\\x01821b0000019cac3fac6086830f048100831819058400028004820801840401030183050106830d0786000103061b0000019cac3fac6018323ea3f9c5
28	20	1	\N	713965688	\\x01821b0000019cac3fac608783000091131b0000019cac3fac6001f4f6f6f6f6f6f6f6f6f6f6f6f6f48503010001810083050102820801840401020083050103830d0487000102031b0000019cac3fac60183266526576696577a1780484
29	20	2	28	-1720067948	\\x01821b0000019cac3fac608a830f048100831819058400028004820801840401030183050106860307010581020482181b058307010383050708830d0986000705081b0000019cac3fac601832693406c1
30	4	2	7	1405729828	\\x01821b0000019cac3fac608183130483021b0000019cac444040677072696e7465725100c626
31	21	1	\N	1130500845	\\x01821b0000019cac3fac608583000091161b0000019cac3fac6001f4f6f6f6f6f6f6f6f6f6f6f6f6f4840a0064646179738200058503010001810083050102830701007e0d31c5
32	21	2	31	-1395260369	\\x01821b0000019cac3fac60983f83182101820000820801831821018201008218220184040102008305010384181e01820160c70184181e0182016161c7018208018503040102810084181e048100616184181e01820160c70284181e0182016162c7018503050102810084181e058100616284181e01820160c70384181e0182016163c7018503060102810084181e068100616384181e01820160c70484181e0182016164c7018503070102810084181e078100616483182104820101821822018404040301830504088318210482021901698312098d00040382181e8203821901698200031b0000019cbbb2c060000300f6f6f6f6f48218220183070400831821058201028218220184040505028305050a830d0b870005050a1b0000019cac3fac60036466696c6584181e0b81051901f18310008281028200646c656164830e0b8200646c65616484181e00820865636c65726b82808084181e00820765636c65726b646c656164831821068201038218220184040606038305060c83000d91151b0000019cac3fac6001f4f6f6f6f6820006f6f6f6f6f6f6f6f4840a0d646461797382000585030e0d01810083050e0f830d10870d0e010f1b0000019cac3fac6003781d4d616e6167657227732072657669657720e7bb8fe79086e5aea1e689b984181e1081051901558318210e82021901b88312118d0d0e0182181e8203831901b88202190155101b0000019cb68c6460000300f6f6f6f6f4821822018310108281008201686d616e6167657273831821078201048218220184040707048305071282080783070704821822008309078100d3737c65
33	22	1	\N	-830514179	\\x01821b0000019cac3fac60878300009118191b0000019cac3fac6001f4f6f6f6f6f6f6f6f6f6f6f6f6f48503010001810083050102820801840401020083050103830d0486000102031b0000019cac3fac601832f4c8ea49
34	23	1	\N	-734797223	\\x01831b0000019cac3fac60981983000091011b0000019cac3fac6001f468656d706c6f79656569e8aea2e58d952d3137f6f6f6f6f6f6f6f6f6f6f4831000828101820068656d706c6f796565840a00656f72646572820064412d3137840a0063696e74820005840a0066646f75626c658200fb3fe0000000000000840a0064666c61678200f5840a00676e6f7468696e678200f6840a00646c6973748200820163e4ba8c840a00636d61708200a1616180840a00646c6f6e678200c705840a0067646563696d616c8200c882024207c6840a0064646174658200ca821a69d4c79000840a00646a736f6e8200cd677b2261223a317d840a00656c617267658200792ee0e995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bf840a006573686f72748200c607840a0064757569648200d8255000000000000000000000000000000011840a0065627974657382004200ff840a00636461798200cb6a323032362d30342d3037840a006474696d658200cc73323032362d30342d30375430393a33303a30308503010001810083050102820801840401020083050103830d0487000102031b0000019cac3fac6018326652657669657768656d706c6f796565f6773873
35	23	2	34	-1735965151	\\x01821b0000019cac3fac6083830e0482091b0000019cac3fac608310008281028200676d616e61676572830e048200676d616e616765722f9000aa
36	23	3	35	-237650833	\\x01821b0000019cac3fac6084830e048201676d616e61676572830e04820a008310008281028200646c656164830e048200646c656164f3a2ff71
37	23	4	36	-984575549	\\x01821b0000019cac3fac608184181c050469e8afb7e5b0bde5bfab08683ed6
38	23	5	37	-1475884742	\\x01821b0000019cac3fac6081840a04656472616674820001bfbcfacc
65	28	3	64	-1555479342	\\x01831b0000019cac3fac608a82183c8b0300051114f6f66ce8afb7e8a1a5e58f91e7a5a8808165636c61696d68636f6e74696e7565830e0e821401830e0f821401830e10821401830e148214018503150001810a83184415848168656d706c6f796565f5f6841b0000019cac3fac60840e0f101480818266616d6f756e748200191f4083051516830d1788001501161b0000019cac3fac60183272436c61696d20e68f90e4baa4e68aa5e9948068656d706c6f796565831000828102820068656d706c6f7965656761756469746f727a2a453a
66	29	1	\N	-679980804	\\x01831b0000019cac3fac608d8300009118181b0000019cac3fac6001f468656d706c6f796565f6f6f6f6f6f66e4c5632303236303330322d303031f6f6f6f6f4831000828101820068656d706c6f796565840a0064646179738200058503010001810083050102820801840401020083050103831842048501038300f4f486000000000000f5831843058504810001f468656d706c6f796565830d0692000102031b0000019cac3fac6018326ce5a1abe58699e794b3e8afb768656d706c6f796565f6f6f6f6f6f6f6f6f605831000828102820068656d706c6f79656583184305850482010601f468656d706c6f79656568656d706c6f796565306c9fc3
39	23	6	38	1381472689	\\x01821b0000019cac3fac6081840a00656e6f74657382007903842020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020301868fb64
40	23	7	39	1981473479	\\x01821b0000019cac3fac6081840a00656e6f74657382007903842020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020316f6fcbf2
41	23	8	40	492391876	\\x01821b0000019cac3fac6081840a00656e6f7465738200790384202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202032f6669a48
42	23	9	41	-909147445	\\x01821b0000019cac3fac6081840a00656e6f74657382007903842020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020338161aade
43	23	10	42	-464206087	\\x01821b0000019cac3fac6081840a00656e6f74657382007903842020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020341f053f7d
44	23	11	43	-782277913	\\x01821b0000019cac3fac6081840a00656e6f746573820079038420202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020203568020feb
45	23	12	44	-957971022	\\x01821b0000019cac3fac6081840a00656e6f7465738200790384202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202036f10b5e51
46	23	13	45	2007074795	\\x01821b0000019cac3fac6081840a00656e6f7465738200790384202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202037860c6ec7
47	23	14	46	1706527859	\\x01821b0000019cac3fac6081840a00656e6f746573820079038420202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020203816b37356
48	23	15	47	-258776508	\\x01821b0000019cac3fac6081840a00656e6f746573820079038420202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020203961b443c0
49	23	16	48	-1025243651	\\x01821b0000019cac3fac6081840a00656e6f74657382007903842020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202031304bb1d874
50	23	17	49	298474232	\\x01821b0000019cac3fac6081840a00656e6f74657382007903842020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202031313cb6e8e2
51	24	1	\N	-361083669	\\x01821b0000019cac3fac608783000091011b0000019cac3fac6001f4f6f6f6f6f6f6f6f6f6f6f6f6f48503010001810083050102820801840401020083050103830d0487000102031b0000019cac3fac601832665265766965771be0e7cb
52	24	2	51	1799432166	\\x01821b0000019cac3fac60818301008200f5fae1663c
53	25	1	\N	1098161794	\\x01821b0000019cac3fac608783000091011b0000019cac3fac6001f4f6f6f6f6f6f6f6f6f6f6f6f6f48503010001810083050102820801840401020083050103830d0487000102031b0000019cac3fac601832665265766965771be0e7cb
54	25	2	53	1164685827	\\x01821b0000019cac3fac6083830f0482046a6e6f74206e656564656483090182046a6e6f74206e656564656483020082046a6e6f74206e6565646564da1d8548
55	26	1	\N	1897949208	\\x01831b0000019cac3fac608d83000091171b0000019cac3fac6001f468656d706c6f796565f6f6f6f6f6f6f6f6f6f6f6f4831000828101820068656d706c6f796565840a0066616d6f756e748200191f408503010001810083050102820801840401020083050103831842048501038300f4f486000000000000f5831843058504810001f4676d616e61676572830d0692000102031b0000019cac3fac601832744d616e6167657220e7bb8fe79086e5aea1e689b9676d616e61676572f6f6f6f6f6f6f6f6f6058310008281028200676d616e6167657283184305850482010601f4676d616e6167657268656d706c6f7965655f0ec45a
56	26	2	55	-1119342627	\\x01831b0000019cac3fac608782183c8b0800020306f6f6f681646c65616480666265666f7265830e06821400831842078601038301f4f486000000000000f5820500831843088707810001f4646c656164f6676d616e61676572830d0992000102031b0000019cac3fac601832744d616e6167657220e7bb8fe79086e5aea1e689b9646c656164f6f6f6f6f6f6f6f6f6088310008281028200646c65616483184308870782010901f4646c656164f6676d616e61676572676d616e6167657238932772
57	26	3	56	2053236742	\\x01831b0000019cac3fac608383010082041b0000019cac3fac60831000828102820068656d706c6f79656582183c8a0e00f6f6f6f6f6f681646c6561648068656d706c6f796565f472ec32
58	27	1	\N	-638702947	\\x01831b0000019cac3fac608d83000091171b0000019cac3fac6001f468656d706c6f796565f6f6f6f6f6f6f6f6f6f6f6f4831000828101820068656d706c6f796565840a0066616d6f756e748200191f408503010001810083050102820801840401020083050103831842048501038300f4f486000000000000f5831843058504810001f4676d616e61676572830d0692000102031b0000019cac3fac601832744d616e6167657220e7bb8fe79086e5aea1e689b9676d616e61676572f6f6f6f6f6f6f6f6f6058310008281028200676d616e6167657283184305850482010601f4676d616e6167657268656d706c6f7965655f0ec45a
59	27	2	58	410876478	\\x01831b0000019cac3fac60982082183c8a0000020306f6f666e5908ce6848f8080850f068100676d616e616765720083184305850482030001f4676d616e61676572831842048701038300f4f486000101000000f4f600830100820300820801840401030183050107820801860308000381000684040104028404080503830501098318420a8501098403f4f48301020386000000000000f58318430b860a810001f46b6163636f756e74616e74310c8318430c860a810001f46b6163636f756e74616e74320d8318430d850a810001f46b6163636f756e74616e7433830d0e92000104091b0000019cac3fac6018327446696e616e636520e8b4a2e58aa1e5aea1e6a0b86b6163636f756e74616e7431f6f6f6f6f6f6f6f6f60b83100082810282006b6163636f756e74616e74318318430b860a82010e01f46b6163636f756e74616e74310c830d0f92000104091b0000019cac3fac6018327446696e616e636520e8b4a2e58aa1e5aea1e6a0b86b6163636f756e74616e7432f6f6f6f6f6f6f6f6f60c83100082810282006b6163636f756e74616e74328318430c860a82010f01f46b6163636f756e74616e74320d830d1092000104091b0000019cac3fac6018327446696e616e636520e8b4a2e58aa1e5aea1e6a0b86b6163636f756e74616e7433f6f6f6f6f6f6f6f6f60d83100082810282006b6163636f756e74616e74338318430d850a82011001f46b6163636f756e74616e743383050811831842128508118300f4f486000000000000f5831843138512810001f46761756469746f72830d1492000805111b0000019cac3fac60183277436f6d706c69616e636520e59088e8a784e5aea1e6a0b86761756469746f72f6f6f6f6f6f6f6f6f61383100082810282006761756469746f7283184313851282011401f46761756469746f72676d616e61676572d7478b4a
60	27	3	59	669932225	\\x01831b0000019cac3fac608382183c8a000004090ef6f666e5908ce6848f8080850f0e81006b6163636f756e74616e7431008318430b860a82030001f46b6163636f756e74616e74310c6b6163636f756e74616e7431362fa32d
61	27	4	60	-2020192543	\\x01831b0000019cac3fac608982183c8a0000051114f6f6f6808085183d156b726563656970742e747874076a746578742f706c61696e850f1481006761756469746f720083184313851282030001f46761756469746f72831842128708118300f4f486000101000000f4f600820808840408060583050816830708016761756469746f723fa966ef
62	27	5	61	793051657	\\x01831b0000019cac3fac6082831000828102820068656d706c6f79656582183c8a0d00f6f6f6f6f6f6816268728068656d706c6f7965657f66f87a
63	28	1	\N	-756965563	\\x01831b0000019cac3fac608d83000091171b0000019cac3fac6001f468656d706c6f796565f6f6f6f6f6f6f6f6f6f6f6f4831000828101820068656d706c6f796565840a0066616d6f756e748200191f408503010001810083050102820801840401020083050103831842048501038300f4f486000000000000f5831843058504810001f4676d616e61676572830d0692000102031b0000019cac3fac601832744d616e6167657220e7bb8fe79086e5aea1e689b9676d616e61676572f6f6f6f6f6f6f6f6f6058310008281028200676d616e6167657283184305850482010601f4676d616e6167657268656d706c6f7965655f0ec45a
64	28	2	63	1671784407	\\x01831b0000019cac3fac60982082183c8a0000020306f6f666e5908ce6848f8080850f068100676d616e616765720083184305850482030001f4676d616e61676572831842048701038300f4f486000101000000f4f600830100820300820801840401030183050107820801860308000381000684040104028404080503830501098318420a8501098403f4f48301020386000000000000f58318430b860a810001f46b6163636f756e74616e74310c8318430c860a810001f46b6163636f756e74616e74320d8318430d850a810001f46b6163636f756e74616e7433830d0e92000104091b0000019cac3fac6018327446696e616e636520e8b4a2e58aa1e5aea1e6a0b86b6163636f756e74616e7431f6f6f6f6f6f6f6f6f60b83100082810282006b6163636f756e74616e74318318430b860a82010e01f46b6163636f756e74616e74310c830d0f92000104091b0000019cac3fac6018327446696e616e636520e8b4a2e58aa1e5aea1e6a0b86b6163636f756e74616e7432f6f6f6f6f6f6f6f6f60c83100082810282006b6163636f756e74616e74328318430c860a82010f01f46b6163636f756e74616e74320d830d1092000104091b0000019cac3fac6018327446696e616e636520e8b4a2e58aa1e5aea1e6a0b86b6163636f756e74616e7433f6f6f6f6f6f6f6f6f60d83100082810282006b6163636f756e74616e74338318430d850a82011001f46b6163636f756e74616e743383050811831842128508118300f4f486000000000000f5831843138512810001f46761756469746f72830d1492000805111b0000019cac3fac60183277436f6d706c69616e636520e59088e8a784e5aea1e6a0b86761756469746f72f6f6f6f6f6f6f6f6f61383100082810282006761756469746f7283184313851282011401f46761756469746f72676d616e61676572d7478b4a
67	29	2	66	445746666	\\x01831b0000019cac3fac608b840f06810068656d706c6f796565831843058504810301f468656d706c6f796565831842048701038300f4f486000100000000f4f600820801840401030183050107831842088501078300f4f486000000000000f5831843098508810001f4676d616e61676572830d0a92000103071b0000019cac3fac6018326ce7bb8fe79086e5aea1e689b9676d616e61676572f6f6f6f6f6f6f6f6f6098310008281028200676d616e6167657283184309850882010a01f4676d616e6167657268656d706c6f796565031971e1
68	29	3	67	846103888	\\x01831b0000019cac3fac609082183c8a000003070af6f666e5908ce6848f8080850f0a8100676d616e616765720083184309850882030001f4676d616e61676572831842088701078300f4f486000101000000f4f60083010082030082080184040104028305010b82080184040105048305010c8318420d85010c8300f4f486000000000000f58318430e850d810001f4686469726563746f72830d0f920001050c1b0000019cac3fac6018326ce680bbe79b91e5aea1e689b9686469726563746f72f6f6f6f6f6f6f6f6f60e8310008281028200686469726563746f728318430e850d82010f01f4686469726563746f72676d616e61676572d5ecb653
69	29	4	68	1615716532	\\x01831b0000019cac3fac608f82183c8a050003070af6f6f6808082183e810a8318420d85010c8300f4f486010000000000f48318430e850d82010f01f4686469726563746f72830f0f81078318430e850d810401f4686469726563746f7283090181078301008103860310000381000a831844108381676d616e61676572f40983051011831842088510078300f4f486000101000000f5831843098508810001f4676d616e61676572830d1292001003111b0000019cac3fac6018326ce7bb8fe79086e5aea1e689b9676d616e61676572f6f6f6f6f6f6f6f6f60983184309850882011201f4676d616e61676572676d616e61676572668ac73f
70	30	1	\N	1735083723	\\x01821b0000019cac3fac608783000091011b0000019cac3fac6001f4f6f6f6f6f6f6f6f6f6f6f6f6f48503010001810083050102820801840401020083050103830d0487000102031b0000019cac3fac601832665265766965771be0e7cb
71	31	1	\N	461122616	\\x01821b0000019cac3fac608783000091011b0000019cac3fac6001f4f6f6f6f6f6f6f6f6f6f6f6f6f48503010001810083050102820801840401020083050103830d0487000102031b0000019cac3fac601832665265766965771be0e7cb
72	32	1	\N	93795971	\\x01821b0000019cac3fac608783000091011b0000019cac3fac6001f4f6f6f6f6f6f6f6f6f6f6f6f6f48503010001810083050102820801840401020083050103830d0487000102031b0000019cac3fac601832665265766965771be0e7cb
73	30	2	70	-905619816	\\x01831b0000019cac3fac608682185a870300f6f6717265766965776564206f6e207061706572816672657669657781667365636f6e64830f048204717265766965776564206f6e2070617065728309018204717265766965776564206f6e2070617065728503050003810083050506830d0786000503061b0000019cac3fac6018326561646d696e4615d279
74	31	2	71	-111060008	\\x01831b0000019cac3fac608282185a870700f6f6f6816a706572736f6e3a313a31816b706572736f6e3a323a323682185c89050001181a0183820000820103820403818201810180806561646d696e706d285d
75	33	1	\N	-1338348628	\\x01821b0000019cac3fac60918218641b0000018bcfe56800830000910e1b0000018bcfe5680001f4f6f6f6f6f6f6f6f6f6f6f6f6f48503010003810083050102830d0386000103020000830f03810082080183090181008603040004810003840404040283050405860306000681000383050607830d08860006060700008218641b0000019cac3fac6083070401821865821b0000018bcfe5680083826c6f6c642d696e7374616e63650082656f6c642d310382656f6c642d320842ef9acc
77	34	1	\N	-1598995475	\\x01821b0000019cac3fac608783000091051b0000019cac3fac6001f4f6f6f6f6f6f6f6f6f6f6f6f6f4850301000181008305010282080184040102008305010383150484000102820162676fbd5ee222
\.


--
-- Data for Name: large_values; Type: TABLE DATA; Schema: stored; Owner: -
--

COPY stored.large_values (family, local, value) FROM stdin;
27	21	\\x0147383030302e3030d79a0a13
\.


--
-- Data for Name: links; Type: TABLE DATA; Schema: stored; Owner: -
--

COPY stored.links (family, owner, is_group, party, role, offered, "position") FROM stdin;
21	0	0	lead	participant	0	\N
21	16	1	managers	candidate	1	32
23	0	0	employee	starter	0	\N
23	0	0	lead	participant	0	\N
23	0	0	manager	participant	0	\N
26	0	0	employee	participant	0	\N
26	0	0	employee	starter	0	\N
26	0	0	lead	participant	0	\N
26	0	0	manager	participant	0	\N
27	0	0	accountant1	participant	0	\N
27	0	0	accountant2	participant	0	\N
27	0	0	accountant3	participant	0	\N
27	0	0	auditor	participant	0	\N
27	0	0	employee	participant	0	\N
27	0	0	employee	starter	0	\N
27	0	0	manager	participant	0	\N
28	0	0	accountant1	participant	0	\N
28	0	0	accountant2	participant	0	\N
28	0	0	accountant3	participant	0	\N
28	0	0	auditor	participant	0	\N
28	0	0	employee	participant	0	\N
28	0	0	employee	starter	0	\N
28	0	0	manager	participant	0	\N
29	0	0	director	participant	0	\N
29	0	0	employee	participant	0	\N
29	0	0	employee	starter	0	\N
29	0	0	manager	participant	0	\N
\.


--
-- Data for Name: organisation; Type: TABLE DATA; Schema: stored; Owner: -
--

COPY stored.organisation (revision, content) FROM stdin;
1	\\x7b227573657273223a5b7b226964223a226469726563746f72222c226e616d65223a6e756c6c2c2267726f757073223a5b5d2c22706f737473223a5b226469726563746f72225d2c226465706172746d656e7473223a5b226871225d2c226d616e61676572223a6e756c6c2c22616374697665223a747275652c2261646d696e6973747261746f72223a66616c73657d2c7b226964223a226d616e61676572222c226e616d65223a6e756c6c2c2267726f757073223a5b5d2c22706f737473223a5b5d2c226465706172746d656e7473223a5b2273616c6573225d2c226d616e61676572223a6e756c6c2c22616374697665223a747275652c2261646d696e6973747261746f72223a66616c73657d2c7b226964223a22656d706c6f796565222c226e616d65223a6e756c6c2c2267726f757073223a5b5d2c22706f737473223a5b5d2c226465706172746d656e7473223a5b2273616c6573225d2c226d616e61676572223a6e756c6c2c22616374697665223a747275652c2261646d696e6973747261746f72223a66616c73657d2c7b226964223a22646570757479222c226e616d65223a6e756c6c2c2267726f757073223a5b5d2c22706f737473223a5b5d2c226465706172746d656e7473223a5b2273616c6573225d2c226d616e61676572223a6e756c6c2c22616374697665223a747275652c2261646d696e6973747261746f72223a66616c73657d2c7b226964223a226c656164222c226e616d65223a6e756c6c2c2267726f757073223a5b5d2c22706f737473223a5b5d2c226465706172746d656e7473223a5b2273616c6573225d2c226d616e61676572223a6e756c6c2c22616374697665223a747275652c2261646d696e6973747261746f72223a66616c73657d2c7b226964223a226163636f756e74616e7431222c226e616d65223a6e756c6c2c2267726f757073223a5b2266696e616e6365225d2c22706f737473223a5b5d2c226465706172746d656e7473223a5b5d2c226d616e61676572223a6e756c6c2c22616374697665223a747275652c2261646d696e6973747261746f72223a66616c73657d2c7b226964223a226163636f756e74616e7432222c226e616d65223a6e756c6c2c2267726f757073223a5b2266696e616e6365225d2c22706f737473223a5b5d2c226465706172746d656e7473223a5b5d2c226d616e61676572223a6e756c6c2c22616374697665223a747275652c2261646d696e6973747261746f72223a66616c73657d2c7b226964223a226163636f756e74616e7433222c226e616d65223a6e756c6c2c2267726f757073223a5b2266696e616e6365225d2c22706f737473223a5b5d2c226465706172746d656e7473223a5b5d2c226d616e61676572223a6e756c6c2c22616374697665223a747275652c2261646d696e6973747261746f72223a66616c73657d2c7b226964223a2261756469746f72222c226e616d65223a6e756c6c2c2267726f757073223a5b22636f6d706c69616e6365225d2c22706f737473223a5b5d2c226465706172746d656e7473223a5b5d2c226d616e61676572223a6e756c6c2c22616374697665223a747275652c2261646d696e6973747261746f72223a66616c73657d2c7b226964223a2263617368696572222c226e616d65223a6e756c6c2c2267726f757073223a5b5d2c22706f737473223a5b2263617368696572225d2c226465706172746d656e7473223a5b5d2c226d616e61676572223a6e756c6c2c22616374697665223a747275652c2261646d696e6973747261746f72223a66616c73657d2c7b226964223a226872222c226e616d65223a6e756c6c2c2267726f757073223a5b226872225d2c22706f737473223a5b5d2c226465706172746d656e7473223a5b5d2c226d616e61676572223a6e756c6c2c22616374697665223a747275652c2261646d696e6973747261746f72223a66616c73657d2c7b226964223a2261646d696e222c226e616d65223a6e756c6c2c2267726f757073223a5b5d2c22706f737473223a5b5d2c226465706172746d656e7473223a5b5d2c226d616e61676572223a6e756c6c2c22616374697665223a747275652c2261646d696e6973747261746f72223a747275657d5d2c226465706172746d656e7473223a5b7b226964223a226871222c226e616d65223a6e756c6c2c2268656164223a226469726563746f72222c22706172656e74223a6e756c6c7d2c7b226964223a2273616c6573222c226e616d65223a6e756c6c2c2268656164223a226d616e61676572222c22706172656e74223a226871227d5d2c2263616c656e646172223a7b227a6f6e65223a22417369612f5368616e67686169222c227765656b223a7b226d6f6e2d667269223a5b2230393a30302d31323a3030222c2231333a30302d31383a3030225d7d2c22686f6c6964617973223a5b22323032362d30342d30342e2e323032362d30342d3036225d2c22776f726b64617973223a5b5d7d7d
\.


--
-- Data for Name: proxies; Type: TABLE DATA; Schema: stored; Owner: -
--

COPY stored.proxies (id, principal, deputy, begins, ends, processes, open_tasks, set_by, tenant) FROM stdin;
1	cashier	deputy	1772416200000	\N	\\x0180b57aa09e	0	cashier	\N
\.


--
-- Data for Name: readings; Type: TABLE DATA; Schema: stored; Owner: -
--

COPY stored.readings (family, revision, instance, reader, read) FROM stdin;
\.


--
-- Data for Name: requests; Type: TABLE DATA; Schema: stored; Owner: -
--

COPY stored.requests (key, expires, fingerprint, reply) FROM stdin;
once	1773021180000	\\xad67cba8bb14269df9ea87ec4bdb4191	\\x7b22696e7374616e6365223a223233222c22656e646564223a66616c73657d
\.


--
-- Data for Name: resources; Type: TABLE DATA; Schema: stored; Owner: -
--

COPY stored.resources (deployment, name, bytes) FROM stdin;
1	0.bpmn	\\x3c646566696e6974696f6e7320786d6c6e733d22687474703a2f2f7777772e6f6d672e6f72672f737065632f42504d4e2f32303130303532342f4d4f44454c2220786d6c6e733a663d22687474703a2f2f666c6f7761626c652e6f72672f62706d6e220a202020202020202020202020207461726765744e616d6573706163653d2275726e3a74657374223e3c6d6573736167652069643d227061696422206e616d653d2270616964222f3e3c7369676e616c2069643d22676f22206e616d653d22676f222f3e3c70726f636573732069643d22706572736f6e223e3c73746172744576656e742069643d22706572736f6e5374617274222f3e3c757365725461736b2069643d2272657669657722206e616d653d22526576696577222f3e3c757365725461736b2069643d227365636f6e64222f3e3c656e644576656e742069643d22706572736f6e456e64222f3e3c73657175656e6365466c6f772069643d22706572736f6e53746172742d7265766965772220736f757263655265663d22706572736f6e537461727422207461726765745265663d22726576696577222f3e3c73657175656e6365466c6f772069643d227265766965772d7365636f6e642220736f757263655265663d2272657669657722207461726765745265663d227365636f6e64222f3e3c73657175656e6365466c6f772069643d227365636f6e642d706572736f6e456e642220736f757263655265663d227365636f6e6422207461726765745265663d22706572736f6e456e64222f3e3c2f70726f636573733e3c2f646566696e6974696f6e733e
1	1.bpmn	\\x3c646566696e6974696f6e7320786d6c6e733d22687474703a2f2f7777772e6f6d672e6f72672f737065632f42504d4e2f32303130303532342f4d4f44454c2220786d6c6e733a663d22687474703a2f2f666c6f7761626c652e6f72672f62706d6e220a202020202020202020202020207461726765744e616d6573706163653d2275726e3a74657374223e3c6d6573736167652069643d227061696422206e616d653d2270616964222f3e3c7369676e616c2069643d22676f22206e616d653d22676f222f3e3c70726f636573732069643d2274726967676572223e3c73746172744576656e742069643d22747269676765725374617274222f3e3c726563656976655461736b2069643d2272656365697665222f3e3c656e644576656e742069643d2274726967676572456e64222f3e3c73657175656e6365466c6f772069643d227472696767657253746172742d726563656976652220736f757263655265663d2274726967676572537461727422207461726765745265663d2272656365697665222f3e3c73657175656e6365466c6f772069643d22726563656976652d74726967676572456e642220736f757263655265663d227265636569766522207461726765745265663d2274726967676572456e64222f3e3c2f70726f636573733e3c2f646566696e6974696f6e733e
1	2.bpmn	\\x3c646566696e6974696f6e7320786d6c6e733d22687474703a2f2f7777772e6f6d672e6f72672f737065632f42504d4e2f32303130303532342f4d4f44454c2220786d6c6e733a663d22687474703a2f2f666c6f7761626c652e6f72672f62706d6e220a202020202020202020202020207461726765744e616d6573706163653d2275726e3a74657374223e3c6d6573736167652069643d227061696422206e616d653d2270616964222f3e3c7369676e616c2069643d22676f22206e616d653d22676f222f3e3c70726f636573732069643d22776f726b6572223e3c73746172744576656e742069643d22776f726b65725374617274222f3e3c736572766963655461736b2069643d22736869702220663a747970653d2265787465726e616c2d776f726b65722220663a746f7069633d227368697070696e67222f3e3c656e644576656e742069643d22776f726b6572456e64222f3e3c73657175656e6365466c6f772069643d22776f726b657253746172742d736869702220736f757263655265663d22776f726b6572537461727422207461726765745265663d2273686970222f3e3c73657175656e6365466c6f772069643d22736869702d776f726b6572456e642220736f757263655265663d227368697022207461726765745265663d22776f726b6572456e64222f3e3c2f70726f636573733e3c2f646566696e6974696f6e733e
1	3.bpmn	\\x3c646566696e6974696f6e7320786d6c6e733d22687474703a2f2f7777772e6f6d672e6f72672f737065632f42504d4e2f32303130303532342f4d4f44454c2220786d6c6e733a663d22687474703a2f2f666c6f7761626c652e6f72672f62706d6e220a202020202020202020202020207461726765744e616d6573706163653d2275726e3a74657374223e3c6d6573736167652069643d227061696422206e616d653d2270616964222f3e3c7369676e616c2069643d22676f22206e616d653d22676f222f3e3c70726f636573732069643d226d657373616765223e3c73746172744576656e742069643d226d6573736167655374617274222f3e3c696e7465726d65646961746543617463684576656e742069643d227061796d656e74223e3c6d6573736167654576656e74446566696e6974696f6e206d6573736167655265663d2270616964222f3e3c2f696e7465726d65646961746543617463684576656e743e3c656e644576656e742069643d226d657373616765456e64222f3e3c73657175656e6365466c6f772069643d226d65737361676553746172742d7061796d656e742220736f757263655265663d226d657373616765537461727422207461726765745265663d227061796d656e74222f3e3c73657175656e6365466c6f772069643d227061796d656e742d6d657373616765456e642220736f757263655265663d227061796d656e7422207461726765745265663d226d657373616765456e64222f3e3c2f70726f636573733e3c2f646566696e6974696f6e733e
1	4.bpmn	\\x3c646566696e6974696f6e7320786d6c6e733d22687474703a2f2f7777772e6f6d672e6f72672f737065632f42504d4e2f32303130303532342f4d4f44454c2220786d6c6e733a663d22687474703a2f2f666c6f7761626c652e6f72672f62706d6e220a202020202020202020202020207461726765744e616d6573706163653d2275726e3a74657374223e3c6d6573736167652069643d227061696422206e616d653d2270616964222f3e3c7369676e616c2069643d22676f22206e616d653d22676f222f3e3c70726f636573732069643d227369676e616c223e3c73746172744576656e742069643d227369676e616c5374617274222f3e3c696e7465726d65646961746543617463684576656e742069643d226c69676874223e3c7369676e616c4576656e74446566696e6974696f6e207369676e616c5265663d22676f222f3e3c2f696e7465726d65646961746543617463684576656e743e3c656e644576656e742069643d227369676e616c456e64222f3e3c73657175656e6365466c6f772069643d227369676e616c53746172742d6c696768742220736f757263655265663d227369676e616c537461727422207461726765745265663d226c69676874222f3e3c73657175656e6365466c6f772069643d226c696768742d7369676e616c456e642220736f757263655265663d226c6967687422207461726765745265663d227369676e616c456e64222f3e3c2f70726f636573733e3c2f646566696e6974696f6e733e
1	5.bpmn	\\x3c646566696e6974696f6e7320786d6c6e733d22687474703a2f2f7777772e6f6d672e6f72672f737065632f42504d4e2f32303130303532342f4d4f44454c2220786d6c6e733a663d22687474703a2f2f666c6f7761626c652e6f72672f62706d6e220a202020202020202020202020207461726765744e616d6573706163653d2275726e3a74657374223e3c6d6573736167652069643d227061696422206e616d653d2270616964222f3e3c7369676e616c2069643d22676f22206e616d653d22676f222f3e3c70726f636573732069643d2274696d6572223e3c73746172744576656e742069643d2274696d65725374617274222f3e3c696e7465726d65646961746543617463684576656e742069643d227061757365223e0a202020203c74696d65724576656e74446566696e6974696f6e3e3c74696d654475726174696f6e3e5031443c2f74696d654475726174696f6e3e3c2f74696d65724576656e74446566696e6974696f6e3e3c2f696e7465726d65646961746543617463684576656e743e3c656e644576656e742069643d2274696d6572456e64222f3e3c73657175656e6365466c6f772069643d2274696d657253746172742d70617573652220736f757263655265663d2274696d6572537461727422207461726765745265663d227061757365222f3e3c73657175656e6365466c6f772069643d2270617573652d74696d6572456e642220736f757263655265663d22706175736522207461726765745265663d2274696d6572456e64222f3e3c2f70726f636573733e3c2f646566696e6974696f6e733e
1	6.bpmn	\\x3c646566696e6974696f6e7320786d6c6e733d22687474703a2f2f7777772e6f6d672e6f72672f737065632f42504d4e2f32303130303532342f4d4f44454c2220786d6c6e733a663d22687474703a2f2f666c6f7761626c652e6f72672f62706d6e220a202020202020202020202020207461726765744e616d6573706163653d2275726e3a74657374223e3c6d6573736167652069643d227061696422206e616d653d2270616964222f3e3c7369676e616c2069643d22676f22206e616d653d22676f222f3e3c70726f636573732069643d22636f6e646974696f6e223e3c73746172744576656e742069643d22636f6e646974696f6e5374617274222f3e3c696e7465726d65646961746543617463684576656e742069643d2272656164696e657373223e0a202020203c636f6e646974696f6e616c4576656e74446566696e6974696f6e3e3c636f6e646974696f6e3e247b72656164797d3c2f636f6e646974696f6e3e3c2f636f6e646974696f6e616c4576656e74446566696e6974696f6e3e3c2f696e7465726d65646961746543617463684576656e743e3c656e644576656e742069643d22636f6e646974696f6e456e64222f3e3c73657175656e6365466c6f772069643d22636f6e646974696f6e53746172742d72656164696e6573732220736f757263655265663d22636f6e646974696f6e537461727422207461726765745265663d2272656164696e657373222f3e3c73657175656e6365466c6f772069643d2272656164696e6573732d636f6e646974696f6e456e642220736f757263655265663d2272656164696e65737322207461726765745265663d22636f6e646974696f6e456e64222f3e3c2f70726f636573733e3c2f646566696e6974696f6e733e
1	7.bpmn	\\x3c646566696e6974696f6e7320786d6c6e733d22687474703a2f2f7777772e6f6d672e6f72672f737065632f42504d4e2f32303130303532342f4d4f44454c2220786d6c6e733a663d22687474703a2f2f666c6f7761626c652e6f72672f62706d6e220a202020202020202020202020207461726765744e616d6573706163653d2275726e3a74657374223e3c6d6573736167652069643d227061696422206e616d653d2270616964222f3e3c7369676e616c2069643d22676f22206e616d653d22676f222f3e3c70726f636573732069643d2263616c6c223e3c73746172744576656e742069643d2263616c6c5374617274222f3e3c63616c6c41637469766974792069643d2263616c6c6572222063616c6c6564456c656d656e743d22706572736f6e2220663a696e68657269745661726961626c65733d2274727565222f3e3c656e644576656e742069643d2263616c6c456e64222f3e3c73657175656e6365466c6f772069643d2263616c6c53746172742d63616c6c65722220736f757263655265663d2263616c6c537461727422207461726765745265663d2263616c6c6572222f3e3c73657175656e6365466c6f772069643d2263616c6c65722d63616c6c456e642220736f757263655265663d2263616c6c657222207461726765745265663d2263616c6c456e64222f3e3c2f70726f636573733e3c2f646566696e6974696f6e733e
1	8.bpmn	\\x3c646566696e6974696f6e7320786d6c6e733d22687474703a2f2f7777772e6f6d672e6f72672f737065632f42504d4e2f32303130303532342f4d4f44454c2220786d6c6e733a663d22687474703a2f2f666c6f7761626c652e6f72672f62706d6e220a202020202020202020202020207461726765744e616d6573706163653d2275726e3a74657374223e3c6d6573736167652069643d227061696422206e616d653d2270616964222f3e3c7369676e616c2069643d22676f22206e616d653d22676f222f3e3c70726f636573732069643d2273636f7065223e3c73746172744576656e742069643d2273636f70655374617274222f3e3c73756250726f636573732069643d22696e73696465223e3c73746172744576656e742069643d22696e736964655374617274222f3e3c696e7465726d65646961746543617463684576656e742069643d227061757365223e0a202020203c74696d65724576656e74446566696e6974696f6e3e3c74696d654475726174696f6e3e5031443c2f74696d654475726174696f6e3e3c2f74696d65724576656e74446566696e6974696f6e3e3c2f696e7465726d65646961746543617463684576656e743e3c656e644576656e742069643d22696e73696465456e64222f3e3c73657175656e6365466c6f772069643d22696e7369646553746172742d70617573652220736f757263655265663d22696e73696465537461727422207461726765745265663d227061757365222f3e3c73657175656e6365466c6f772069643d2270617573652d696e73696465456e642220736f757263655265663d22706175736522207461726765745265663d22696e73696465456e64222f3e3c2f73756250726f636573733e3c656e644576656e742069643d2273636f7065456e64222f3e3c73657175656e6365466c6f772069643d2273636f706553746172742d696e736964652220736f757263655265663d2273636f7065537461727422207461726765745265663d22696e73696465222f3e3c73657175656e6365466c6f772069643d22696e736964652d73636f7065456e642220736f757263655265663d22696e7369646522207461726765745265663d2273636f7065456e64222f3e3c626f756e646172794576656e742069643d226461696c7922206174746163686564546f5265663d22696e73696465222063616e63656c41637469766974793d2266616c7365223e0a202020203c74696d65724576656e74446566696e6974696f6e3e3c74696d654379636c653e52322f505438483c2f74696d654379636c653e3c2f74696d65724576656e74446566696e6974696f6e3e3c2f626f756e646172794576656e743e3c757365725461736b2069643d2272656d696e64222f3e3c73657175656e6365466c6f772069643d226461696c792d72656d696e642220736f757263655265663d226461696c7922207461726765745265663d2272656d696e64222f3e3c2f70726f636573733e3c2f646566696e6974696f6e733e
1	9.bpmn	\\x3c646566696e6974696f6e7320786d6c6e733d22687474703a2f2f7777772e6f6d672e6f72672f737065632f42504d4e2f32303130303532342f4d4f44454c2220786d6c6e733a663d22687474703a2f2f666c6f7761626c652e6f72672f62706d6e220a202020202020202020202020207461726765744e616d6573706163653d2275726e3a74657374223e3c6d6573736167652069643d227061696422206e616d653d2270616964222f3e3c7369676e616c2069643d22676f22206e616d653d22676f222f3e3c70726f636573732069643d2272616365223e3c73746172744576656e742069643d22726163655374617274222f3e3c6576656e744261736564476174657761792069643d226669727374222f3e3c696e7465726d65646961746543617463684576656e742069643d227061796d656e74223e3c6d6573736167654576656e74446566696e6974696f6e206d6573736167655265663d2270616964222f3e3c2f696e7465726d65646961746543617463684576656e743e3c656e644576656e742069643d2272616365456e64222f3e3c73657175656e6365466c6f772069643d227261636553746172742d66697273742220736f757263655265663d2272616365537461727422207461726765745265663d226669727374222f3e3c73657175656e6365466c6f772069643d2266697273742d7061796d656e742220736f757263655265663d22666972737422207461726765745265663d227061796d656e74222f3e3c73657175656e6365466c6f772069643d227061796d656e742d72616365456e642220736f757263655265663d227061796d656e7422207461726765745265663d2272616365456e64222f3e3c696e7465726d65646961746543617463684576656e742069643d227061757365223e0a202020203c74696d65724576656e74446566696e6974696f6e3e3c74696d654475726174696f6e3e5031443c2f74696d654475726174696f6e3e3c2f74696d65724576656e74446566696e6974696f6e3e3c2f696e7465726d65646961746543617463684576656e743e3c73657175656e6365466c6f772069643d2266697273742d70617573652220736f757263655265663d22666972737422207461726765745265663d227061757365222f3e3c2f70726f636573733e3c2f646566696e6974696f6e733e
1	10.bpmn	\\x3c646566696e6974696f6e7320786d6c6e733d22687474703a2f2f7777772e6f6d672e6f72672f737065632f42504d4e2f32303130303532342f4d4f44454c2220786d6c6e733a663d22687474703a2f2f666c6f7761626c652e6f72672f62706d6e220a202020202020202020202020207461726765744e616d6573706163653d2275726e3a74657374223e3c6d6573736167652069643d227061696422206e616d653d2270616964222f3e3c7369676e616c2069643d22676f22206e616d653d22676f222f3e3c70726f636573732069643d226164486f63223e3c73746172744576656e742069643d226164486f635374617274222f3e3c6164486f6353756250726f636573732069643d2263686f696365223e3c757365725461736b2069643d2263686f73656e222f3e3c2f6164486f6353756250726f636573733e3c656e644576656e742069643d226164486f63456e64222f3e3c73657175656e6365466c6f772069643d226164486f6353746172742d63686f6963652220736f757263655265663d226164486f63537461727422207461726765745265663d2263686f696365222f3e3c73657175656e6365466c6f772069643d2263686f6963652d6164486f63456e642220736f757263655265663d2263686f69636522207461726765745265663d226164486f63456e64222f3e3c2f70726f636573733e3c2f646566696e6974696f6e733e
1	11.bpmn	\\x3c646566696e6974696f6e7320786d6c6e733d22687474703a2f2f7777772e6f6d672e6f72672f737065632f42504d4e2f32303130303532342f4d4f44454c2220786d6c6e733a663d22687474703a2f2f666c6f7761626c652e6f72672f62706d6e220a202020202020202020202020207461726765744e616d6573706163653d2275726e3a74657374223e3c6d6573736167652069643d227061696422206e616d653d2270616964222f3e3c7369676e616c2069643d22676f22206e616d653d22676f222f3e3c70726f636573732069643d22666c616b79223e3c73746172744576656e742069643d22666c616b795374617274222f3e3c736572766963655461736b2069643d22626f6f6b2220663a636c6173733d22666c616b792220663a6173796e633d2274727565222f3e3c656e644576656e742069643d22666c616b79456e64222f3e3c73657175656e6365466c6f772069643d22666c616b7953746172742d626f6f6b2220736f757263655265663d22666c616b79537461727422207461726765745265663d22626f6f6b222f3e3c73657175656e6365466c6f772069643d22626f6f6b2d666c616b79456e642220736f757263655265663d22626f6f6b22207461726765745265663d22666c616b79456e64222f3e3c2f70726f636573733e3c2f646566696e6974696f6e733e
1	12.bpmn	\\x3c646566696e6974696f6e7320786d6c6e733d22687474703a2f2f7777772e6f6d672e6f72672f737065632f42504d4e2f32303130303532342f4d4f44454c2220786d6c6e733a663d22687474703a2f2f666c6f7761626c652e6f72672f62706d6e220a202020202020202020202020207461726765744e616d6573706163653d2275726e3a74657374223e3c6d6573736167652069643d227061696422206e616d653d2270616964222f3e3c7369676e616c2069643d22676f22206e616d653d22676f222f3e3c70726f636573732069643d226173796e63223e3c73746172744576656e742069643d226173796e635374617274222f3e3c736572766963655461736b2069643d226c617465722220663a6173796e633d22747275652220663a65787072657373696f6e3d22247b317d222f3e3c656e644576656e742069643d226173796e63456e64222f3e3c73657175656e6365466c6f772069643d226173796e6353746172742d6c617465722220736f757263655265663d226173796e63537461727422207461726765745265663d226c61746572222f3e3c73657175656e6365466c6f772069643d226c617465722d6173796e63456e642220736f757263655265663d226c6174657222207461726765745265663d226173796e63456e64222f3e3c2f70726f636573733e3c2f646566696e6974696f6e733e
1	13.bpmn	\\x3c646566696e6974696f6e7320786d6c6e733d22687474703a2f2f7777772e6f6d672e6f72672f737065632f42504d4e2f32303130303532342f4d4f44454c2220786d6c6e733a663d22687474703a2f2f666c6f7761626c652e6f72672f62706d6e220a202020202020202020202020207461726765744e616d6573706163653d2275726e3a74657374223e3c6d6573736167652069643d227061696422206e616d653d2270616964222f3e3c7369676e616c2069643d22676f22206e616d653d22676f222f3e3c70726f636573732069643d22706172616c6c656c223e3c73746172744576656e742069643d22706172616c6c656c5374617274222f3e3c706172616c6c656c476174657761792069643d22666f726b222f3e3c757365725461736b2069643d2272657669657722206e616d653d22526576696577222f3e3c706172616c6c656c476174657761792069643d226a6f696e222f3e3c656e644576656e742069643d22706172616c6c656c456e64222f3e3c73657175656e6365466c6f772069643d22706172616c6c656c53746172742d666f726b2220736f757263655265663d22706172616c6c656c537461727422207461726765745265663d22666f726b222f3e3c73657175656e6365466c6f772069643d22666f726b2d7265766965772220736f757263655265663d22666f726b22207461726765745265663d22726576696577222f3e3c73657175656e6365466c6f772069643d227265766965772d6a6f696e2220736f757263655265663d2272657669657722207461726765745265663d226a6f696e222f3e3c73657175656e6365466c6f772069643d226a6f696e2d706172616c6c656c456e642220736f757263655265663d226a6f696e22207461726765745265663d22706172616c6c656c456e64222f3e3c757365725461736b2069643d227365636f6e64222f3e3c73657175656e6365466c6f772069643d22666f726b2d7365636f6e642220736f757263655265663d22666f726b22207461726765745265663d227365636f6e64222f3e3c73657175656e6365466c6f772069643d227365636f6e642d6a6f696e2220736f757263655265663d227365636f6e6422207461726765745265663d226a6f696e222f3e3c2f70726f636573733e3c2f646566696e6974696f6e733e
1	14.bpmn	\\x3c646566696e6974696f6e7320786d6c6e733d22687474703a2f2f7777772e6f6d672e6f72672f737065632f42504d4e2f32303130303532342f4d4f44454c2220786d6c6e733a663d22687474703a2f2f666c6f7761626c652e6f72672f62706d6e220a202020202020202020202020207461726765744e616d6573706163653d2275726e3a74657374223e3c6d6573736167652069643d227061696422206e616d653d2270616964222f3e3c7369676e616c2069643d22676f22206e616d653d22676f222f3e3c70726f636573732069643d22696e636c7573697665223e3c73746172744576656e742069643d22696e636c75736976655374617274222f3e3c696e636c7573697665476174657761792069643d22666f726b222f3e3c757365725461736b2069643d2272657669657722206e616d653d22526576696577222f3e3c696e636c7573697665476174657761792069643d226a6f696e222f3e3c656e644576656e742069643d22696e636c7573697665456e64222f3e3c73657175656e6365466c6f772069643d22696e636c757369766553746172742d666f726b2220736f757263655265663d22696e636c7573697665537461727422207461726765745265663d22666f726b222f3e3c73657175656e6365466c6f772069643d22666f726b2d7265766965772220736f757263655265663d22666f726b22207461726765745265663d22726576696577222f3e3c73657175656e6365466c6f772069643d227265766965772d6a6f696e2220736f757263655265663d2272657669657722207461726765745265663d226a6f696e222f3e3c73657175656e6365466c6f772069643d226a6f696e2d696e636c7573697665456e642220736f757263655265663d226a6f696e22207461726765745265663d22696e636c7573697665456e64222f3e3c757365725461736b2069643d227365636f6e64222f3e3c73657175656e6365466c6f772069643d22666f726b2d7365636f6e642220736f757263655265663d22666f726b22207461726765745265663d227365636f6e64222f3e3c73657175656e6365466c6f772069643d227365636f6e642d6a6f696e2220736f757263655265663d227365636f6e6422207461726765745265663d226a6f696e222f3e3c2f70726f636573733e3c2f646566696e6974696f6e733e
1	15.bpmn	\\x3c646566696e6974696f6e7320786d6c6e733d22687474703a2f2f7777772e6f6d672e6f72672f737065632f42504d4e2f32303130303532342f4d4f44454c2220786d6c6e733a663d22687474703a2f2f666c6f7761626c652e6f72672f62706d6e220a202020202020202020202020207461726765744e616d6573706163653d2275726e3a74657374223e3c6d6573736167652069643d227061696422206e616d653d2270616964222f3e3c7369676e616c2069643d22676f22206e616d653d22676f222f3e3c70726f636573732069643d22746f676574686572223e3c73746172744576656e742069643d22746f6765746865725374617274222f3e3c757365725461736b2069643d22726576696577223e3c6d756c7469496e7374616e63654c6f6f7043686172616374657269737469637320697353657175656e7469616c3d2266616c7365223e0a2020202020202020202020202020203c6c6f6f7043617264696e616c6974793e333c2f6c6f6f7043617264696e616c6974793e3c2f6d756c7469496e7374616e63654c6f6f704368617261637465726973746963733e3c2f757365725461736b3e3c656e644576656e742069643d22746f676574686572456e64222f3e3c73657175656e6365466c6f772069643d22746f67657468657253746172742d7265766965772220736f757263655265663d22746f676574686572537461727422207461726765745265663d22726576696577222f3e3c73657175656e6365466c6f772069643d227265766965772d746f676574686572456e642220736f757263655265663d2272657669657722207461726765745265663d22746f676574686572456e64222f3e3c2f70726f636573733e3c2f646566696e6974696f6e733e
1	16.bpmn	\\x3c646566696e6974696f6e7320786d6c6e733d22687474703a2f2f7777772e6f6d672e6f72672f737065632f42504d4e2f32303130303532342f4d4f44454c2220786d6c6e733a663d22687474703a2f2f666c6f7761626c652e6f72672f62706d6e220a202020202020202020202020207461726765744e616d6573706163653d2275726e3a74657374223e3c6d6573736167652069643d227061696422206e616d653d2270616964222f3e3c7369676e616c2069643d22676f22206e616d653d22676f222f3e3c70726f636573732069643d22696e5475726e223e3c73746172744576656e742069643d22696e5475726e5374617274222f3e3c757365725461736b2069643d22726576696577223e3c6d756c7469496e7374616e63654c6f6f7043686172616374657269737469637320697353657175656e7469616c3d2274727565223e0a2020202020202020202020202020203c6c6f6f7043617264696e616c6974793e333c2f6c6f6f7043617264696e616c6974793e3c2f6d756c7469496e7374616e63654c6f6f704368617261637465726973746963733e3c2f757365725461736b3e3c656e644576656e742069643d22696e5475726e456e64222f3e3c73657175656e6365466c6f772069643d22696e5475726e53746172742d7265766965772220736f757263655265663d22696e5475726e537461727422207461726765745265663d22726576696577222f3e3c73657175656e6365466c6f772069643d227265766965772d696e5475726e456e642220736f757263655265663d2272657669657722207461726765745265663d22696e5475726e456e64222f3e3c2f70726f636573733e3c2f646566696e6974696f6e733e
1	17.bpmn	\\x3c646566696e6974696f6e7320786d6c6e733d22687474703a2f2f7777772e6f6d672e6f72672f737065632f42504d4e2f32303130303532342f4d4f44454c2220786d6c6e733a663d22687474703a2f2f666c6f7761626c652e6f72672f62706d6e220a202020202020202020202020207461726765744e616d6573706163653d2275726e3a74657374223e3c6d6573736167652069643d227061696422206e616d653d2270616964222f3e3c7369676e616c2069643d22676f22206e616d653d22676f222f3e3c70726f636573732069643d22756e646f61626c65223e3c73746172744576656e742069643d22756e646f61626c655374617274222f3e3c757365725461736b2069643d2272657669657722206e616d653d22526576696577222f3e3c757365725461736b2069643d227365636f6e64222f3e3c696e7465726d6564696174655468726f774576656e742069643d22756e646f223e3c636f6d70656e736174654576656e74446566696e6974696f6e2f3e3c2f696e7465726d6564696174655468726f774576656e743e3c656e644576656e742069643d22756e646f61626c65456e64222f3e3c73657175656e6365466c6f772069643d22756e646f61626c6553746172742d7265766965772220736f757263655265663d22756e646f61626c65537461727422207461726765745265663d22726576696577222f3e3c73657175656e6365466c6f772069643d227265766965772d7365636f6e642220736f757263655265663d2272657669657722207461726765745265663d227365636f6e64222f3e3c73657175656e6365466c6f772069643d227365636f6e642d756e646f2220736f757263655265663d227365636f6e6422207461726765745265663d22756e646f222f3e3c73657175656e6365466c6f772069643d22756e646f2d756e646f61626c65456e642220736f757263655265663d22756e646f22207461726765745265663d22756e646f61626c65456e64222f3e3c757365725461736b2069643d22726566756e6422206973466f72436f6d70656e736174696f6e3d2274727565222f3e0a202020203c626f756e646172794576656e742069643d22756e646f6e6522206174746163686564546f5265663d22726576696577223e3c636f6d70656e736174654576656e74446566696e6974696f6e2f3e3c2f626f756e646172794576656e743e0a202020203c6173736f63696174696f6e2069643d22746f526566756e642220736f757263655265663d22756e646f6e6522207461726765745265663d22726566756e64222f3e3c2f70726f636573733e3c2f646566696e6974696f6e733e
1	18.bpmn	\\x3c646566696e6974696f6e7320786d6c6e733d22687474703a2f2f7777772e6f6d672e6f72672f737065632f42504d4e2f32303130303532342f4d4f44454c2220786d6c6e733a663d22687474703a2f2f666c6f7761626c652e6f72672f62706d6e220a202020202020202020202020207461726765744e616d6573706163653d2275726e3a74657374223e3c6d6573736167652069643d227061696422206e616d653d2270616964222f3e3c7369676e616c2069643d22676f22206e616d653d22676f222f3e3c70726f636573732069643d22756e646f696e67223e3c73746172744576656e742069643d22756e646f696e675374617274222f3e3c757365725461736b2069643d2272657669657722206e616d653d22526576696577222f3e3c696e7465726d6564696174655468726f774576656e742069643d22756e646f223e3c636f6d70656e736174654576656e74446566696e6974696f6e2f3e3c2f696e7465726d6564696174655468726f774576656e743e3c656e644576656e742069643d22756e646f696e67456e64222f3e3c73657175656e6365466c6f772069643d22756e646f696e6753746172742d7265766965772220736f757263655265663d22756e646f696e67537461727422207461726765745265663d22726576696577222f3e3c73657175656e6365466c6f772069643d227265766965772d756e646f2220736f757263655265663d2272657669657722207461726765745265663d22756e646f222f3e3c73657175656e6365466c6f772069643d22756e646f2d756e646f696e67456e642220736f757263655265663d22756e646f22207461726765745265663d22756e646f696e67456e64222f3e3c757365725461736b2069643d22726566756e6422206973466f72436f6d70656e736174696f6e3d2274727565222f3e0a202020203c626f756e646172794576656e742069643d22756e646f6e6522206174746163686564546f5265663d22726576696577223e3c636f6d70656e736174654576656e74446566696e6974696f6e2f3e3c2f626f756e646172794576656e743e0a202020203c6173736f63696174696f6e2069643d22746f526566756e642220736f757263655265663d22756e646f6e6522207461726765745265663d22726566756e64222f3e3c2f70726f636573733e3c2f646566696e6974696f6e733e
1	19.bpmn	\\x3c646566696e6974696f6e7320786d6c6e733d22687474703a2f2f7777772e6f6d672e6f72672f737065632f42504d4e2f32303130303532342f4d4f44454c2220786d6c6e733a663d22687474703a2f2f666c6f7761626c652e6f72672f62706d6e220a202020202020202020202020207461726765744e616d6573706163653d2275726e3a74657374223e3c6d6573736167652069643d227061696422206e616d653d2270616964222f3e3c7369676e616c2069643d22676f22206e616d653d22676f222f3e3c70726f636573732069643d22686f75726c79223e3c73746172744576656e742069643d227469636b223e0a202020203c74696d65724576656e74446566696e6974696f6e3e3c74696d654379636c653e52322f505431483c2f74696d654379636c653e3c2f74696d65724576656e74446566696e6974696f6e3e3c2f73746172744576656e743e3c2f70726f636573733e3c2f646566696e6974696f6e733e
2	leave.jpdl.xml	\\x3c3f786d6c2076657273696f6e3d22312e302220656e636f64696e673d225554462d38223f3e0a3c212d2d20576974682060696e697469616c6020696e20706c616365206f6620612073746172742d73746174652c20616e20696e7374616e6365206e65656473206e6f206669727374207369676e616c2e202d2d3e0a3c70726f636573732d646566696e6974696f6e206e616d653d226c656176652220696e697469616c3d226d616e61676572526576696577223e0a20203c6465736372697074696f6e3e41206d616e616765722064656369646573206f6e20657665727920726571756573742c20616e642061206469726563746f7220746f6f206f6e2074686f7365206f66206d6f7265207468616e20746872656520646179732e3c2f6465736372697074696f6e3e0a0a20203c7461736b2d6e6f6465206e616d653d226d616e61676572526576696577223e0a202020203c7461736b206e616d653d224d616e6167657227732072657669657720e7bb8fe79086e5aea1e689b9223e0a2020202020203c61737369676e6d656e742065787072657373696f6e3d2267726f7570286d616e616765727329222f3e0a2020202020203c74696d6572206e616d653d2272656d696e6465722220647565646174653d22322064617973223e0a20202020202020203c7363726970743e657865637574696f6e436f6e746578742e7365745661726961626c6528226f766572647565222c2074727565293b3c2f7363726970743e0a2020202020203c2f74696d65723e0a202020203c2f7461736b3e0a202020203c7472616e736974696f6e20746f3d226d616e616765724465636973696f6e222f3e0a20203c2f7461736b2d6e6f64653e0a0a20203c6465636973696f6e206e616d653d226d616e616765724465636973696f6e223e0a202020203c7472616e736974696f6e206e616d653d225265667573656420e4b88de5908ce6848f2220746f3d22726566757365642220636f6e646974696f6e3d22237b21617070726f7665647d222f3e0a202020203c7472616e736974696f6e206e616d653d224f7665722033206461797320e8b685e8bf87e4b889e5a4a92220746f3d226469726563746f725265766965772220636f6e646974696f6e3d22237b64617973203e20337d222f3e0a202020203c7472616e736974696f6e20746f3d226772616e746564222f3e0a20203c2f6465636973696f6e3e0a0a20203c7461736b2d6e6f6465206e616d653d226469726563746f72526576696577223e0a202020203c7461736b206e616d653d224469726563746f7227732072657669657720e680bbe79b91e5aea1e689b9223e0a2020202020203c61737369676e6d656e742065787072657373696f6e3d2267726f7570286469726563746f727329222f3e0a202020203c2f7461736b3e0a202020203c7472616e736974696f6e20746f3d226469726563746f724465636973696f6e222f3e0a20203c2f7461736b2d6e6f64653e0a0a20203c6465636973696f6e206e616d653d226469726563746f724465636973696f6e223e0a202020203c7472616e736974696f6e206e616d653d22417070726f76656420e5908ce6848f2220746f3d226772616e7465642220636f6e646974696f6e3d22237b636f6e6669726d65647d222f3e0a202020203c7472616e736974696f6e20746f3d2272656675736564222f3e0a20203c2f6465636973696f6e3e0a0a20203c656e642d7374617465206e616d653d226772616e746564222f3e0a20203c656e642d7374617465206e616d653d2272656675736564222f3e0a3c2f70726f636573732d646566696e6974696f6e3e0a
2	chart.jpdl.xml	\\x3c70726f636573732d646566696e6974696f6e206e616d653d226368617274223e3c7377696d6c616e65206e616d653d22636c65726b223e3c61737369676e6d656e74206163746f722d69643d226c656164222f3e3c2f7377696d6c616e653e0a202020203c73746172742d7374617465206e616d653d227374617274223e3c7472616e736974696f6e20746f3d22666f726b222f3e3c2f73746172742d73746174653e0a202020203c666f726b206e616d653d22666f726b223e3c7472616e736974696f6e206e616d653d22612220746f3d2277616974222f3e3c7472616e736974696f6e206e616d653d22622220746f3d226f757465722f776f726b222f3e0a20202020202020203c7472616e736974696f6e206e616d653d22632220746f3d2263616c6c222f3e3c7472616e736974696f6e206e616d653d22642220746f3d226a6f696e222f3e3c2f666f726b3e0a202020203c7374617465206e616d653d2277616974223e3c74696d657220647565646174653d2233206461797322207472616e736974696f6e3d226f6e222f3e3c7472616e736974696f6e206e616d653d226f6e2220746f3d226a6f696e222f3e3c2f73746174653e0a202020203c73757065722d7374617465206e616d653d226f75746572223e3c7461736b2d6e6f6465206e616d653d22776f726b223e3c7461736b206e616d653d2266696c6522207377696d6c616e653d22636c65726b222f3e0a20202020202020203c7472616e736974696f6e20746f3d222e2e2f6a6f696e222f3e3c2f7461736b2d6e6f64653e3c2f73757065722d73746174653e0a202020203c70726f636573732d7374617465206e616d653d2263616c6c223e3c7375622d70726f63657373206e616d653d226c65617665222f3e3c7661726961626c65206e616d653d226461797322206163636573733d2272656164222f3e0a20202020202020203c7472616e736974696f6e20746f3d226a6f696e222f3e3c2f70726f636573732d73746174653e0a202020203c6a6f696e206e616d653d226a6f696e223e3c7472616e736974696f6e20746f3d22656e64222f3e3c2f6a6f696e3e3c656e642d7374617465206e616d653d22656e64222f3e3c2f70726f636573732d646566696e6974696f6e3e
3	expense.bpmn	\\x3c3f786d6c2076657273696f6e3d22312e302220656e636f64696e673d225554462d38223f3e0a3c646566696e6974696f6e7320786d6c6e733d22687474703a2f2f7777772e6f6d672e6f72672f737065632f42504d4e2f32303130303532342f4d4f44454c22207461726765744e616d6573706163653d2275726e3a6578616d706c65223e0a20203c70726f636573732069643d22657870656e736522206e616d653d22457870656e736520636c61696d20e68aa5e994802220697345786563757461626c653d2274727565223e0a202020203c73746172744576656e742069643d22636c61696d22206e616d653d22436c61696d20e68f90e4baa4e68aa5e99480222f3e0a202020203c757365725461736b2069643d226d616e6167657222206e616d653d224d616e6167657220e7bb8fe79086e5aea1e689b9222f3e0a202020203c706172616c6c656c476174657761792069643d22666f726b222f3e0a202020203c757365725461736b2069643d2266696e616e636522206e616d653d2246696e616e636520e8b4a2e58aa1e5aea1e6a0b8222f3e0a202020203c757365725461736b2069643d22636f6d706c69616e636522206e616d653d22436f6d706c69616e636520e59088e8a784e5aea1e6a0b8222f3e0a202020203c706172616c6c656c476174657761792069643d226a6f696e222f3e0a202020203c6578636c7573697665476174657761792069643d2273697a65222064656661756c743d22736d616c6c222f3e0a202020203c757365725461736b2069643d226469726563746f7222206e616d653d224469726563746f7220e680bbe79b91e5aea1e689b9222f3e0a202020203c757365725461736b2069643d226361736869657222206e616d653d224361736869657220e587bae7bab3e4bb98e6acbe222f3e0a202020203c656e644576656e742069643d2270616964222f3e0a0a202020203c73657175656e6365466c6f772069643d22746f4d616e616765722220736f757263655265663d22636c61696d22207461726765745265663d226d616e61676572222f3e0a202020203c73657175656e6365466c6f772069643d22746f466f726b2220736f757263655265663d226d616e6167657222207461726765745265663d22666f726b222f3e0a202020203c73657175656e6365466c6f772069643d22746f46696e616e63652220736f757263655265663d22666f726b22207461726765745265663d2266696e616e6365222f3e0a202020203c73657175656e6365466c6f772069643d22746f436f6d706c69616e63652220736f757263655265663d22666f726b22207461726765745265663d22636f6d706c69616e6365222f3e0a202020203c73657175656e6365466c6f772069643d2266726f6d46696e616e63652220736f757263655265663d2266696e616e636522207461726765745265663d226a6f696e222f3e0a202020203c73657175656e6365466c6f772069643d2266726f6d436f6d706c69616e63652220736f757263655265663d22636f6d706c69616e636522207461726765745265663d226a6f696e222f3e0a202020203c73657175656e6365466c6f772069643d22746f53697a652220736f757263655265663d226a6f696e22207461726765745265663d2273697a65222f3e0a202020203c73657175656e6365466c6f772069643d22736d616c6c2220736f757263655265663d2273697a6522207461726765745265663d2263617368696572222f3e0a202020203c73657175656e6365466c6f772069643d226c617267652220736f757263655265663d2273697a6522207461726765745265663d226469726563746f72223e0a2020202020203c636f6e646974696f6e45787072657373696f6e3e247b616d6f756e74203e2031303030307d3c2f636f6e646974696f6e45787072657373696f6e3e0a202020203c2f73657175656e6365466c6f773e0a202020203c73657175656e6365466c6f772069643d22746f436173686965722220736f757263655265663d226469726563746f7222207461726765745265663d2263617368696572222f3e0a202020203c73657175656e6365466c6f772069643d22746f506169642220736f757263655265663d226361736869657222207461726765745265663d2270616964222f3e0a20203c2f70726f636573733e0a3c2f646566696e6974696f6e733e0a
3	expense.policy.yaml	\\x70726f636573733a20657870656e73650a6d6174657269616c3a205b616d6f756e745d0a73746570733a0a20206d616e616765723a0a20202020617070726f766572733a205b73746172746572486561645d0a202020206669656c64733a0a202020202020616d6f756e743a207b6163636573733a20726561642c20747970653a20646f75626c652c206c6162656c3a20e98791e9a29d7d0a2020202020206163636f756e743a2068696464656e0a202066696e616e63653a0a20202020617070726f766572733a0a2020202020202d20726f6c653a2066696e616e63650a202020206d6f64653a20766f74650a202020207468726573686f6c643a20322f330a2020636f6d706c69616e63653a0a20202020617070726f766572733a0a2020202020202d20726f6c653a20636f6d706c69616e63650a202020206e65656473436f6d6d656e743a205b72656a6563742c2072657475726e5d0a20206469726563746f723a0a20202020617070726f766572733a0a2020202020202d20706f73743a206469726563746f720a2020202072656a6563743a207b72657475726e3a20737461727465727d0a2020636173686965723a0a20202020617070726f766572733a0a2020202020202d20706f73743a20636173686965720a2020202064697361626c65643a205b6164645369676e2c2064656c65676174655d0a
3	timeoff.snaker	\\x3c3f786d6c2076657273696f6e3d22312e302220656e636f64696e673d225554462d38223f3e0a3c70726f63657373206e616d653d2274696d656f66662220646973706c61794e616d653d22e8afb7e58187223e0a20203c7374617274206e616d653d22737461727422206c61796f75743d2232302c3132312c2d312c2d31223e0a202020203c7472616e736974696f6e206e616d653d22746f4170706c792220746f3d226170706c79222f3e0a20203c2f73746172743e0a20203c7461736b206e616d653d226170706c792220646973706c61794e616d653d22e5a1abe58699e794b3e8afb7222061737369676e65653d226170706c6963616e7422206c61796f75743d223132302c3132302c2d312c2d31223e0a202020203c7472616e736974696f6e206e616d653d22746f4d616e616765722220746f3d226d616e61676572222f3e0a20203c2f7461736b3e0a20203c7461736b206e616d653d226d616e616765722220646973706c61794e616d653d22e7bb8fe79086e5aea1e689b9222061737369676e65653d226d616e616765727322206c61796f75743d223237302c3132302c2d312c2d31223e0a202020203c7472616e736974696f6e206e616d653d22746f4c656e6774682220746f3d226c656e677468222f3e0a20203c2f7461736b3e0a20203c6465636973696f6e206e616d653d226c656e6774682220646973706c61794e616d653d22e5a4a9e695b02220657870723d222364617973203e2032203f20276c6f6e6727203a202773686f72742722206c61796f75743d223432302c3132312c2d312c2d31223e0a202020203c7472616e736974696f6e206e616d653d2273686f72742220646973706c61794e616d653d22e4b8a4e5a4a9e4bba5e586852220746f3d22656e64222f3e0a202020203c7472616e736974696f6e206e616d653d226c6f6e672220646973706c61794e616d653d22e8b685e8bf87e4b8a4e5a4a92220746f3d226469726563746f72222f3e0a20203c2f6465636973696f6e3e0a20203c7461736b206e616d653d226469726563746f722220646973706c61794e616d653d22e680bbe79b91e5aea1e689b9222061737369676e65653d226469726563746f727322206c61796f75743d223339352c3233302c2d312c2d31223e0a202020203c7472616e736974696f6e206e616d653d22746f456e642220746f3d22656e64222f3e0a20203c2f7461736b3e0a20203c656e64206e616d653d22656e6422206c61796f75743d223537302c3132312c2d312c2d31222f3e0a3c2f70726f636573733e0a
3	timeoff.policy.yaml	\\x70726f636573733a2074696d656f66660a73657269616c3a20224c567b797979794d4d64647d2d7b3030307d220a7572676545766572793a20505434480a636f70794174456e643a0a20202d20726f6c653a2068720a73746570733a0a20206170706c793a0a20202020737461727465723a20747275650a20206d616e616765723a0a20202020617070726f766572733a0a2020202020202d206d616e616765723a20310a20206469726563746f723a0a20202020617070726f766572733a0a2020202020202d20706f73743a206469726563746f720a202020206475706c6963617465733a2061646a6163656e740a
4	standalone-task.bpmn	\\x3c646566696e6974696f6e7320786d6c6e733d22687474703a2f2f7777772e6f6d672e6f72672f737065632f42504d4e2f32303130303532342f4d4f44454c22207461726765744e616d6573706163653d226167656e64756d223e0a20203c70726f636573732069643d226167656e64756d2d7374616e64616c6f6e652d7461736b22206e616d653d225374616e64616c6f6e65207461736b2220697345786563757461626c653d2274727565223e0a202020203c73746172744576656e742069643d227374617274222f3e0a202020203c73657175656e6365466c6f772069643d226f70656e2220736f757263655265663d22737461727422207461726765745265663d227461736b222f3e0a202020203c757365725461736b2069643d227461736b222f3e0a202020203c73657175656e6365466c6f772069643d22636c6f73652220736f757263655265663d227461736b22207461726765745265663d22656e64222f3e0a202020203c656e644576656e742069643d22656e64222f3e0a20203c2f70726f636573733e0a3c2f646566696e6974696f6e733e0a
5	person.bpmn	\\x3c646566696e6974696f6e7320786d6c6e733d22687474703a2f2f7777772e6f6d672e6f72672f737065632f42504d4e2f32303130303532342f4d4f44454c2220786d6c6e733a663d22687474703a2f2f666c6f7761626c652e6f72672f62706d6e220a202020202020202020202020207461726765744e616d6573706163653d2275726e3a74657374223e3c6d6573736167652069643d227061696422206e616d653d2270616964222f3e3c7369676e616c2069643d22676f22206e616d653d22676f222f3e3c70726f636573732069643d22706572736f6e223e3c73746172744576656e742069643d22706572736f6e5374617274222f3e3c726563656976655461736b2069643d2272656365697665222f3e3c757365725461736b2069643d2272657669657722206e616d653d22526576696577222f3e3c757365725461736b2069643d227365636f6e64222f3e3c656e644576656e742069643d22706572736f6e456e64222f3e3c73657175656e6365466c6f772069643d22706572736f6e53746172742d726563656976652220736f757263655265663d22706572736f6e537461727422207461726765745265663d2272656365697665222f3e3c73657175656e6365466c6f772069643d22726563656976652d7265766965772220736f757263655265663d227265636569766522207461726765745265663d22726576696577222f3e3c73657175656e6365466c6f772069643d227265766965772d7365636f6e642220736f757263655265663d2272657669657722207461726765745265663d227365636f6e64222f3e3c73657175656e6365466c6f772069643d227365636f6e642d706572736f6e456e642220736f757263655265663d227365636f6e6422207461726765745265663d22706572736f6e456e64222f3e3c2f70726f636573733e3c2f646566696e6974696f6e733e
\.


--
-- Data for Name: serials; Type: TABLE DATA; Schema: stored; Owner: -
--

COPY stored.serials (tenant, prefix, suffix, last) FROM stdin;
	LV20260302-		1
\.


--
-- Data for Name: snapshots; Type: TABLE DATA; Schema: stored; Owner: -
--

COPY stored.snapshots (family, revision, state) FROM stdin;
23	2	\\x018317058ea10091011b0000019cac3fac6001f468656d706c6f79656569e8aea2e58d952d3137f6f6f6f6f6f6f6f6f6f6f4a2008900f6008100f6f6f6f600018600000281000003b1820065627974657382004200ff820064646174658200ca821a69d4c790008200636461798200cb6a323032362d30342d3037820067646563696d616c8200c882024207c6820066646f75626c658200fb3fe0000000000000820064666c61678200f5820063696e748200058200646a736f6e8200cd677b2261223a317d8200656c617267658200792ee0e995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bfe995bf8200646c6973748200820163e4ba8c8200646c6f6e678200c7058200636d61708200a16161808200676e6f7468696e678200f68200656f72646572820064412d313782006573686f72748200c60782006474696d658200cc73323032362d30342d30375430393a33303a3030820064757569648200d8255000000000000000000000000000000011a1048f000102031b0000019cac3fac60183266526576696577676d616e61676572f6f6f6f6f6f61b0000019cac3fac60a28200828101820068656d706c6f7965658082008281028200676d616e6167657280a0a0a0a0a0a0a0a0a0a7d8df31
\.


--
-- Data for Name: start_timers; Type: TABLE DATA; Schema: stored; Owner: -
--

COPY stored.start_timers (definition, node, turn, due, ready, runner, attempts_left, recurrence, error) FROM stdin;
20	1	1	1772419800000	1772419800000	\N	3	\\x0181820081841b0000019cac3ced408300001a0036ee8001028f4ca5c2	\N
\.


--
-- Data for Name: start_triggers; Type: TABLE DATA; Schema: stored; Owner: -
--

COPY stored.start_triggers (name, kind, definition, node) FROM stdin;
\.


--
-- Data for Name: starters; Type: TABLE DATA; Schema: stored; Owner: -
--

COPY stored.starters (definition, is_group, party) FROM stdin;
\.


--
-- Data for Name: subscriptions; Type: TABLE DATA; Schema: stored; Owner: -
--

COPY stored.subscriptions (family, local, "position", instance, token, created, node, kind, name) FROM stdin;
5	4	8	0	1	1772416380000	payment	0	paid
6	4	9	0	1	1772416380000	light	1	go
8	4	11	0	1	1772416380000	readiness	3	\N
11	4	14	0	1	1772416380000	payment	0	paid
34	4	77	0	1	1772416380000	light	1	go
\.


--
-- Data for Name: tasks; Type: TABLE DATA; Schema: stored; Owner: -
--

COPY stored.tasks (family, open, local, "position", instance, token, node, created, priority, assignee, owner, delegation, claimed, due, follow_up, ended, ending, ended_by, visit, hold, verdict, doer, name, category, form_key, reason, description) FROM stdin;
2	1	4	5	0	1	review	1772416380000	50	\N	\N	\N	\N	\N	\N	\N	\N	\N	3	\N	\N	\N	Review	\N	\N	\N	\N
9	1	8	12	4	5	review	1772416380000	50	\N	\N	\N	\N	\N	\N	\N	\N	\N	7	\N	\N	\N	Review	\N	\N	\N	\N
15	0	6	18	0	1	review	1772416380000	50	\N	\N	\N	\N	\N	\N	1772416380000	0	\N	5	\N	\N	\N	Review	\N	\N	\N	\N
15	1	8	18	0	4	second	1772416380000	50	\N	\N	\N	\N	\N	\N	\N	\N	\N	7	\N	\N	\N	\N	\N	\N	\N	\N
16	0	6	20	0	1	review	1772416380000	50	\N	\N	\N	\N	\N	\N	1772416380000	0	\N	5	\N	\N	\N	Review	\N	\N	\N	\N
16	1	8	20	0	4	second	1772416380000	50	\N	\N	\N	\N	\N	\N	\N	\N	\N	7	\N	\N	\N	\N	\N	\N	\N	\N
17	0	8	22	0	4	review	1772416380000	50	\N	\N	\N	\N	\N	\N	1772416380000	0	\N	3	\N	\N	\N	\N	\N	\N	\N	\N
17	1	10	22	0	5	review	1772416380000	50	\N	\N	\N	\N	\N	\N	\N	\N	\N	3	\N	\N	\N	\N	\N	\N	\N	\N
17	1	12	22	0	6	review	1772416380000	50	\N	\N	\N	\N	\N	\N	\N	\N	\N	3	\N	\N	\N	\N	\N	\N	\N	\N
18	0	6	24	0	4	review	1772416380000	50	\N	\N	\N	\N	\N	\N	1772416380000	0	\N	3	\N	\N	\N	\N	\N	\N	\N	\N
18	1	9	25	0	7	review	1772416380000	50	\N	\N	\N	\N	\N	\N	\N	\N	\N	3	\N	\N	\N	\N	\N	\N	\N	\N
19	0	4	26	0	1	review	1772416380000	50	\N	\N	\N	\N	\N	\N	1772416380000	0	\N	3	\N	\N	\N	Review	\N	\N	\N	\N
19	1	7	27	0	1	second	1772416380000	50	\N	\N	\N	\N	\N	\N	\N	\N	\N	6	\N	\N	\N	\N	\N	\N	\N	\N
20	0	4	28	0	1	review	1772416380000	50	\N	\N	\N	\N	\N	\N	1772416380000	0	\N	3	\N	\N	\N	Review	\N	\N	\N	\N
20	1	9	29	0	7	refund	1772416380000	50	\N	\N	\N	\N	\N	\N	\N	\N	\N	8	\N	\N	\N	\N	\N	\N	\N	\N
21	1	11	32	0	5	outer/work	1772416380000	3	lead	\N	\N	\N	\N	\N	\N	\N	\N	10	\N	\N	\N	file	\N	\N	\N	\N
21	1	16	32	13	14	managerReview	1772416380000	3	\N	\N	\N	\N	\N	\N	\N	\N	\N	15	\N	\N	\N	Manager's review 经理审批	\N	\N	\N	\N
22	1	4	33	0	1	task	1772416380000	50	\N	\N	\N	\N	\N	\N	\N	\N	\N	3	\N	\N	\N	\N	\N	\N	\N	\N
23	1	4	34	0	1	review	1772416380000	50	lead	manager	0	1772416380000	\N	\N	\N	\N	\N	3	\N	\N	\N	Review	\N	\N	\N	\N
24	1	4	51	0	1	review	1772416380000	50	\N	\N	\N	\N	\N	\N	\N	\N	\N	3	\N	\N	\N	Review	\N	\N	\N	\N
25	0	4	53	0	1	review	1772416380000	50	\N	\N	\N	\N	\N	\N	1772416380000	4	\N	3	\N	\N	\N	Review	\N	\N	not needed	\N
26	1	6	55	0	1	manager	1772416380000	50	manager	\N	\N	\N	\N	\N	\N	\N	\N	3	0	\N	\N	Manager 经理审批	\N	\N	\N	\N
26	1	9	56	0	1	manager	1772416380000	50	lead	\N	\N	\N	\N	\N	\N	\N	\N	3	\N	\N	\N	Manager 经理审批	\N	\N	\N	\N
27	0	6	58	0	1	manager	1772416380000	50	manager	\N	\N	\N	\N	\N	1772416380000	0	manager	3	\N	0	manager	Manager 经理审批	\N	\N	\N	\N
27	0	14	59	0	1	finance	1772416380000	50	accountant1	\N	\N	\N	\N	\N	1772416380000	0	accountant1	9	\N	0	accountant1	Finance 财务审核	\N	\N	\N	\N
27	0	20	59	0	8	compliance	1772416380000	50	auditor	\N	\N	\N	\N	\N	1772416380000	0	auditor	17	\N	0	auditor	Compliance 合规审核	\N	\N	\N	\N
27	1	15	59	0	1	finance	1772416380000	50	accountant2	\N	\N	\N	\N	\N	\N	\N	\N	9	\N	\N	\N	Finance 财务审核	\N	\N	\N	\N
27	1	16	59	0	1	finance	1772416380000	50	accountant3	\N	\N	\N	\N	\N	\N	\N	\N	9	\N	\N	\N	Finance 财务审核	\N	\N	\N	\N
28	0	6	63	0	1	manager	1772416380000	50	manager	\N	\N	\N	\N	\N	1772416380000	0	manager	3	\N	0	manager	Manager 经理审批	\N	\N	\N	\N
28	1	14	64	0	1	finance	1772416380000	50	accountant1	\N	\N	\N	\N	\N	\N	\N	\N	9	1	\N	\N	Finance 财务审核	\N	\N	\N	\N
28	1	15	64	0	1	finance	1772416380000	50	accountant2	\N	\N	\N	\N	\N	\N	\N	\N	9	1	\N	\N	Finance 财务审核	\N	\N	\N	\N
28	1	16	64	0	1	finance	1772416380000	50	accountant3	\N	\N	\N	\N	\N	\N	\N	\N	9	1	\N	\N	Finance 财务审核	\N	\N	\N	\N
28	1	20	64	0	8	compliance	1772416380000	50	auditor	\N	\N	\N	\N	\N	\N	\N	\N	17	1	\N	\N	Compliance 合规审核	\N	\N	\N	\N
28	1	23	65	0	21	claim	1772416380000	50	employee	\N	\N	\N	\N	\N	\N	\N	\N	22	\N	\N	\N	Claim 提交报销	\N	\N	\N	\N
29	0	6	66	0	1	apply	1772416380000	50	employee	\N	\N	\N	\N	\N	1772416380000	0	employee	3	\N	\N	employee	填写申请	\N	\N	\N	\N
29	0	10	67	0	1	manager	1772416380000	50	manager	\N	\N	\N	\N	\N	1772416380000	0	manager	7	\N	0	manager	经理审批	\N	\N	\N	\N
29	0	15	68	0	1	director	1772416380000	50	director	\N	\N	\N	\N	\N	1772416380000	7	\N	12	\N	\N	\N	总监审批	\N	\N	\N	\N
29	1	18	69	0	16	manager	1772416380000	50	manager	\N	\N	\N	\N	\N	\N	\N	\N	17	\N	\N	\N	经理审批	\N	\N	\N	\N
30	0	4	70	0	1	review	1772416380000	50	\N	\N	\N	\N	\N	\N	1772416380000	4	\N	3	\N	\N	\N	Review	\N	\N	reviewed on paper	\N
30	1	7	73	0	5	second	1772416380000	50	\N	\N	\N	\N	\N	\N	\N	\N	\N	6	\N	\N	\N	\N	\N	\N	\N	\N
31	1	4	71	0	1	review	1772416380000	50	\N	\N	\N	\N	\N	\N	\N	\N	\N	3	\N	\N	\N	Review	\N	\N	\N	\N
32	1	4	72	0	1	review	1772416380000	50	\N	\N	\N	\N	\N	\N	\N	\N	\N	3	\N	\N	\N	Review	\N	\N	\N	\N
33	0	3	75	0	1	review	0	0	\N	\N	\N	\N	\N	\N	1700000000000	0	\N	2	\N	\N	\N	\N	\N	\N	\N	\N
33	1	8	75	0	6	second	0	0	\N	\N	\N	\N	\N	\N	\N	\N	\N	7	\N	\N	\N	\N	\N	\N	\N	\N
\.


--
-- Data for Name: variables; Type: TABLE DATA; Schema: stored; Owner: -
--

COPY stored.variables (family, owner, name, indexed_name, class, number, text) FROM stdin;
1	0	mended	\N	4	0	
2	0	mended	\N	4	0	
2	0	ready	\N	3	0	
3	0	mended	\N	4	0	
3	0	ready	\N	3	0	
4	0	mended	\N	4	0	
4	0	ready	\N	3	0	
5	0	mended	\N	4	0	
5	0	ready	\N	3	0	
6	0	mended	\N	4	0	
6	0	ready	\N	3	0	
7	0	mended	\N	4	0	
7	0	ready	\N	3	0	
8	0	mended	\N	4	0	
8	0	ready	\N	3	0	
9	0	mended	\N	4	0	
9	0	ready	\N	3	0	
9	4	mended	\N	4	0	
9	4	ready	\N	3	0	
10	0	mended	\N	4	0	
10	0	ready	\N	3	0	
11	0	mended	\N	4	0	
11	0	ready	\N	3	0	
12	0	mended	\N	4	0	
12	0	ready	\N	3	0	
13	0	mended	\N	4	0	
13	0	ready	\N	3	0	
14	0	mended	\N	4	0	
14	0	ready	\N	3	0	
21	0	days	\N	2	5	
21	13	days	\N	2	5	
23	0	bytes	\N	0	0	
23	0	date	\N	5	1775552400000	
23	0	day	\N	6	0	2026-04-07
23	0	decimal	\N	2	19.9	
23	0	double	\N	2	0.5	
23	0	flag	\N	3	1	
23	0	int	\N	2	5	
23	0	json	\N	0	0	
23	0	large	\N	1	0	长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长长
23	0	list	\N	0	0	
23	0	long	\N	2	5	
23	0	map	\N	0	0	
23	0	notes	\N	1	0	                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                  11
23	0	nothing	\N	4	0	
23	0	order	order	1	0	A-17
23	0	short	\N	2	7	
23	0	time	\N	7	0	2026-04-07T09:30:00
23	0	uuid	\N	8	0	00000000000000000000000000000011
23	4	draft	\N	2	1	
26	0	amount	\N	2	8000	
27	0	amount	\N	2	8000	
28	0	amount	\N	2	8000	
29	0	days	\N	2	5	
\.


--
-- Name: positions; Type: SEQUENCE SET; Schema: stored; Owner: -
--

SELECT pg_catalog.setval('stored.positions', 77, true);


--
-- Name: proxies_id_seq; Type: SEQUENCE SET; Schema: stored; Owner: -
--

SELECT pg_catalog.setval('stored.proxies_id_seq', 1, true);


--
-- Name: agendum_migrations agendum_migrations_pkey; Type: CONSTRAINT; Schema: stored; Owner: -
--

ALTER TABLE ONLY stored.agendum_migrations
    ADD CONSTRAINT agendum_migrations_pkey PRIMARY KEY (version);


--
-- Name: broadcasts broadcasts_pkey; Type: CONSTRAINT; Schema: stored; Owner: -
--

ALTER TABLE ONLY stored.broadcasts
    ADD CONSTRAINT broadcasts_pkey PRIMARY KEY ("position", broadcast);


--
-- Name: copies copies_pkey; Type: CONSTRAINT; Schema: stored; Owner: -
--

ALTER TABLE ONLY stored.copies
    ADD CONSTRAINT copies_pkey PRIMARY KEY (family, instance, reader);


--
-- Name: definitions definitions_pkey; Type: CONSTRAINT; Schema: stored; Owner: -
--

ALTER TABLE ONLY stored.definitions
    ADD CONSTRAINT definitions_pkey PRIMARY KEY (id);


--
-- Name: deliveries deliveries_pkey; Type: CONSTRAINT; Schema: stored; Owner: -
--

ALTER TABLE ONLY stored.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY ("position", broadcast, receiver);


--
-- Name: departed departed_pkey; Type: CONSTRAINT; Schema: stored; Owner: -
--

ALTER TABLE ONLY stored.departed
    ADD CONSTRAINT departed_pkey PRIMARY KEY (head);


--
-- Name: deployments deployments_pkey; Type: CONSTRAINT; Schema: stored; Owner: -
--

ALTER TABLE ONLY stored.deployments
    ADD CONSTRAINT deployments_pkey PRIMARY KEY (id);


--
-- Name: documents documents_pkey; Type: CONSTRAINT; Schema: stored; Owner: -
--

ALTER TABLE ONLY stored.documents
    ADD CONSTRAINT documents_pkey PRIMARY KEY (shelf, key);


--
-- Name: families families_pkey; Type: CONSTRAINT; Schema: stored; Owner: -
--

ALTER TABLE ONLY stored.families
    ADD CONSTRAINT families_pkey PRIMARY KEY (family);


--
-- Name: followers followers_pkey; Type: CONSTRAINT; Schema: stored; Owner: -
--

ALTER TABLE ONLY stored.followers
    ADD CONSTRAINT followers_pkey PRIMARY KEY (name);


--
-- Name: former_ids former_ids_pkey; Type: CONSTRAINT; Schema: stored; Owner: -
--

ALTER TABLE ONLY stored.former_ids
    ADD CONSTRAINT former_ids_pkey PRIMARY KEY (kind, id);


--
-- Name: indexed_variables indexed_variables_pkey; Type: CONSTRAINT; Schema: stored; Owner: -
--

ALTER TABLE ONLY stored.indexed_variables
    ADD CONSTRAINT indexed_variables_pkey PRIMARY KEY (name);


--
-- Name: instances instances_pkey; Type: CONSTRAINT; Schema: stored; Owner: -
--

ALTER TABLE ONLY stored.instances
    ADD CONSTRAINT instances_pkey PRIMARY KEY (family, local);


--
-- Name: jobs jobs_pkey; Type: CONSTRAINT; Schema: stored; Owner: -
--

ALTER TABLE ONLY stored.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (family, local);


--
-- Name: journal journal_pkey; Type: CONSTRAINT; Schema: stored; Owner: -
--

ALTER TABLE ONLY stored.journal
    ADD CONSTRAINT journal_pkey PRIMARY KEY ("position");


--
-- Name: large_values large_values_pkey; Type: CONSTRAINT; Schema: stored; Owner: -
--

ALTER TABLE ONLY stored.large_values
    ADD CONSTRAINT large_values_pkey PRIMARY KEY (family, local);


--
-- Name: links links_pkey; Type: CONSTRAINT; Schema: stored; Owner: -
--

ALTER TABLE ONLY stored.links
    ADD CONSTRAINT links_pkey PRIMARY KEY (family, owner, is_group, party, role);


--
-- Name: proxies proxies_pkey; Type: CONSTRAINT; Schema: stored; Owner: -
--

ALTER TABLE ONLY stored.proxies
    ADD CONSTRAINT proxies_pkey PRIMARY KEY (id);


--
-- Name: readings readings_pkey; Type: CONSTRAINT; Schema: stored; Owner: -
--

ALTER TABLE ONLY stored.readings
    ADD CONSTRAINT readings_pkey PRIMARY KEY (family, revision, instance, reader);


--
-- Name: requests requests_pkey; Type: CONSTRAINT; Schema: stored; Owner: -
--

ALTER TABLE ONLY stored.requests
    ADD CONSTRAINT requests_pkey PRIMARY KEY (key);


--
-- Name: resources resources_pkey; Type: CONSTRAINT; Schema: stored; Owner: -
--

ALTER TABLE ONLY stored.resources
    ADD CONSTRAINT resources_pkey PRIMARY KEY (deployment, name);


--
-- Name: serials serials_pkey; Type: CONSTRAINT; Schema: stored; Owner: -
--

ALTER TABLE ONLY stored.serials
    ADD CONSTRAINT serials_pkey PRIMARY KEY (tenant, prefix, suffix);


--
-- Name: snapshots snapshots_pkey; Type: CONSTRAINT; Schema: stored; Owner: -
--

ALTER TABLE ONLY stored.snapshots
    ADD CONSTRAINT snapshots_pkey PRIMARY KEY (family);


--
-- Name: start_timers start_timers_pkey; Type: CONSTRAINT; Schema: stored; Owner: -
--

ALTER TABLE ONLY stored.start_timers
    ADD CONSTRAINT start_timers_pkey PRIMARY KEY (definition, node);


--
-- Name: start_triggers start_triggers_pkey; Type: CONSTRAINT; Schema: stored; Owner: -
--

ALTER TABLE ONLY stored.start_triggers
    ADD CONSTRAINT start_triggers_pkey PRIMARY KEY (name, kind, definition, node);


--
-- Name: starters starters_pkey; Type: CONSTRAINT; Schema: stored; Owner: -
--

ALTER TABLE ONLY stored.starters
    ADD CONSTRAINT starters_pkey PRIMARY KEY (definition, is_group, party);


--
-- Name: subscriptions subscriptions_pkey; Type: CONSTRAINT; Schema: stored; Owner: -
--

ALTER TABLE ONLY stored.subscriptions
    ADD CONSTRAINT subscriptions_pkey PRIMARY KEY (family, local);


--
-- Name: tasks tasks_pkey; Type: CONSTRAINT; Schema: stored; Owner: -
--

ALTER TABLE ONLY stored.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (family, open, local);


--
-- Name: variables variables_pkey; Type: CONSTRAINT; Schema: stored; Owner: -
--

ALTER TABLE ONLY stored.variables
    ADD CONSTRAINT variables_pkey PRIMARY KEY (family, owner, name);


--
-- Name: copies_by_reader; Type: INDEX; Schema: stored; Owner: -
--

CREATE INDEX copies_by_reader ON stored.copies USING btree (reader, "position", instance);


--
-- Name: copies_unread; Type: INDEX; Schema: stored; Owner: -
--

CREATE INDEX copies_unread ON stored.copies USING btree (reader, read, "position", instance) WHERE (read IS NULL);


--
-- Name: definitions_by_deployment; Type: INDEX; Schema: stored; Owner: -
--

CREATE INDEX definitions_by_deployment ON stored.definitions USING btree (deployment);


--
-- Name: definitions_by_key; Type: INDEX; Schema: stored; Owner: -
--

CREATE INDEX definitions_by_key ON stored.definitions USING btree (key, tenant, latest);


--
-- Name: departed_by_family; Type: INDEX; Schema: stored; Owner: -
--

CREATE INDEX departed_by_family ON stored.departed USING btree (family);


--
-- Name: instances_by_age; Type: INDEX; Schema: stored; Owner: -
--

CREATE INDEX instances_by_age ON stored.instances USING btree (open, "position", local) WHERE ("position" > 0);


--
-- Name: instances_by_business_key; Type: INDEX; Schema: stored; Owner: -
--

CREATE INDEX instances_by_business_key ON stored.instances USING btree (business_key) WHERE (business_key IS NOT NULL);


--
-- Name: instances_by_end; Type: INDEX; Schema: stored; Owner: -
--

CREATE INDEX instances_by_end ON stored.instances USING btree (ended DESC NULLS LAST, "position" DESC, local DESC, process) WHERE ((open = 0) AND ("position" > 0));


--
-- Name: instances_by_process; Type: INDEX; Schema: stored; Owner: -
--

CREATE INDEX instances_by_process ON stored.instances USING btree (process, open, "position", local, definition, tenant);


--
-- Name: instances_by_serial; Type: INDEX; Schema: stored; Owner: -
--

CREATE INDEX instances_by_serial ON stored.instances USING btree (serial) WHERE (serial IS NOT NULL);


--
-- Name: instances_by_starter; Type: INDEX; Schema: stored; Owner: -
--

CREATE INDEX instances_by_starter ON stored.instances USING btree (starter, open, "position", local) WHERE (starter IS NOT NULL);


--
-- Name: instances_suspended; Type: INDEX; Schema: stored; Owner: -
--

CREATE INDEX instances_suspended ON stored.instances USING btree (open, "position", local) WHERE (suspended = 1);


--
-- Name: jobs_by_age; Type: INDEX; Schema: stored; Owner: -
--

CREATE INDEX jobs_by_age ON stored.jobs USING btree ("position", local);


--
-- Name: jobs_by_due; Type: INDEX; Schema: stored; Owner: -
--

CREATE INDEX jobs_by_due ON stored.jobs USING btree (due DESC NULLS LAST, "position" DESC, local DESC);


--
-- Name: jobs_by_ready; Type: INDEX; Schema: stored; Owner: -
--

CREATE INDEX jobs_by_ready ON stored.jobs USING btree (ready, "position", local) WHERE ((ready IS NOT NULL) AND (topic IS NULL));


--
-- Name: jobs_by_topic; Type: INDEX; Schema: stored; Owner: -
--

CREATE INDEX jobs_by_topic ON stored.jobs USING btree (topic, ready, priority DESC, "position", local) WHERE (topic IS NOT NULL);


--
-- Name: jobs_that_failed; Type: INDEX; Schema: stored; Owner: -
--

CREATE INDEX jobs_that_failed ON stored.jobs USING btree ("position", local) WHERE (attempts_left = 0);


--
-- Name: links_by_offer; Type: INDEX; Schema: stored; Owner: -
--

CREATE INDEX links_by_offer ON stored.links USING btree (party, is_group, "position", owner) WHERE (offered = 1);


--
-- Name: proxies_by_deputy; Type: INDEX; Schema: stored; Owner: -
--

CREATE INDEX proxies_by_deputy ON stored.proxies USING btree (deputy);


--
-- Name: proxies_by_principal; Type: INDEX; Schema: stored; Owner: -
--

CREATE INDEX proxies_by_principal ON stored.proxies USING btree (principal);


--
-- Name: requests_by_expiry; Type: INDEX; Schema: stored; Owner: -
--

CREATE INDEX requests_by_expiry ON stored.requests USING btree (expires);


--
-- Name: start_timers_by_ready; Type: INDEX; Schema: stored; Owner: -
--

CREATE INDEX start_timers_by_ready ON stored.start_timers USING btree (ready) WHERE (ready IS NOT NULL);


--
-- Name: subscriptions_by_age; Type: INDEX; Schema: stored; Owner: -
--

CREATE INDEX subscriptions_by_age ON stored.subscriptions USING btree ("position", local);


--
-- Name: subscriptions_by_name; Type: INDEX; Schema: stored; Owner: -
--

CREATE INDEX subscriptions_by_name ON stored.subscriptions USING btree (name, kind, "position", local);


--
-- Name: tasks_by_age; Type: INDEX; Schema: stored; Owner: -
--

CREATE INDEX tasks_by_age ON stored.tasks USING btree (open, "position", local) WHERE ("position" > 0);


--
-- Name: tasks_by_assignee; Type: INDEX; Schema: stored; Owner: -
--

CREATE INDEX tasks_by_assignee ON stored.tasks USING btree (open, assignee, "position", local) WHERE (assignee IS NOT NULL);


--
-- Name: tasks_by_doer; Type: INDEX; Schema: stored; Owner: -
--

CREATE INDEX tasks_by_doer ON stored.tasks USING btree (doer, ended DESC NULLS LAST, "position" DESC, local DESC) WHERE (doer IS NOT NULL);


--
-- Name: variables_by_value; Type: INDEX; Schema: stored; Owner: -
--

CREATE INDEX variables_by_value ON stored.variables USING btree (indexed_name, class, number, "left"(text, 200)) WHERE (indexed_name IS NOT NULL);


--
-- PostgreSQL database dump complete
--

