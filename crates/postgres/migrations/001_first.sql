-- The same tables and columns as in SQLite, whose schema says what they mean. The collation sorts texts as SQLite does.
--
-- An index `WHERE position > 0` holds every row, but serves only the queries that ask for it with that condition. The
-- planner could otherwise prefer it to the primary key while few rows are open.

CREATE TABLE counters (
    last_family      bigint NOT NULL,
    last_deployment  bigint NOT NULL,
    last_definition  bigint NOT NULL,
    retired_position bigint NOT NULL,
    catalogue        bigint NOT NULL
);
INSERT INTO counters VALUES (0, 0, 0, 0, 0);

-- The catalogue

CREATE TABLE deployments (
    id       bigint PRIMARY KEY,
    name     text COLLATE "C",
    category text COLLATE "C",
    tenant   text COLLATE "C" NOT NULL,
    deployed bigint NOT NULL,
    deleted  smallint NOT NULL
);

CREATE TABLE resources (
    deployment bigint NOT NULL,
    name       text COLLATE "C" NOT NULL,
    bytes      bytea NOT NULL,
    PRIMARY KEY (deployment, name)
);

CREATE TABLE definitions (
    id          bigint PRIMARY KEY,
    key         text COLLATE "C" NOT NULL,
    tenant      text COLLATE "C" NOT NULL,
    version     bigint NOT NULL,
    latest      smallint NOT NULL,
    deleted     smallint NOT NULL,
    active_from bigint NOT NULL,
    active_to   bigint,
    deployment  bigint NOT NULL,
    resource    text COLLATE "C" NOT NULL,
    dialect     text COLLATE "C" NOT NULL,
    name        text COLLATE "C",
    category    text COLLATE "C",
    version_tag text COLLATE "C",
    description text COLLATE "C",
    ids         bytea NOT NULL
);
CREATE INDEX definitions_by_key ON definitions (key, tenant, latest);
CREATE INDEX definitions_by_deployment ON definitions (deployment);

CREATE TABLE starters (
    definition bigint NOT NULL,
    is_group   smallint NOT NULL,
    party      text COLLATE "C" NOT NULL,
    PRIMARY KEY (definition, is_group, party)
);

CREATE TABLE start_triggers (
    name       text COLLATE "C" NOT NULL,
    kind       smallint NOT NULL,
    definition bigint NOT NULL,
    node       bigint NOT NULL,
    PRIMARY KEY (name, kind, definition, node)
);

CREATE TABLE start_timers (
    definition    bigint NOT NULL,
    node          bigint NOT NULL,
    turn          bigint NOT NULL,
    due           bigint,
    ready         bigint,
    runner        bigint,
    attempts_left bigint NOT NULL,
    recurrence    bytea,
    error         text COLLATE "C",
    PRIMARY KEY (definition, node)
);
CREATE INDEX start_timers_by_ready ON start_timers (ready) WHERE ready IS NOT NULL;

-- What has happened

CREATE TABLE journal (
    position bigint PRIMARY KEY,
    family   bigint NOT NULL,
    revision bigint NOT NULL,
    previous bigint,
    command  bigint NOT NULL,
    entry    bytea NOT NULL
);

CREATE TABLE families (
    family     bigint PRIMARY KEY,
    revision   bigint NOT NULL,
    head       bigint NOT NULL,
    holder     bigint,
    held_until bigint
) WITH (fillfactor = 80);

CREATE TABLE followers (
    name     text COLLATE "C" PRIMARY KEY,
    position bigint NOT NULL,
    expires  bigint
);

CREATE TABLE departed (
    head     bigint PRIMARY KEY,
    family   bigint NOT NULL,
    revision bigint NOT NULL
);
CREATE INDEX departed_by_family ON departed (family);

CREATE TABLE snapshots (
    family   bigint PRIMARY KEY,
    revision bigint NOT NULL,
    state    bytea NOT NULL
);

CREATE TABLE large_values (
    family bigint NOT NULL,
    local  bigint NOT NULL,
    value  bytea NOT NULL,
    PRIMARY KEY (family, local)
);

-- What queries read

CREATE TABLE instances (
    family       bigint NOT NULL,
    local        bigint NOT NULL,
    open         smallint NOT NULL,
    position     bigint NOT NULL,
    process      text COLLATE "C" NOT NULL,
    definition   bigint NOT NULL,
    tenant       text COLLATE "C" NOT NULL,
    suspended    smallint NOT NULL,
    business_key text COLLATE "C",
    name         text COLLATE "C",
    parent       bigint,
    starter      text COLLATE "C",
    started      bigint NOT NULL,
    start_node   text COLLATE "C" NOT NULL,
    ended        bigint,
    ending       smallint,
    end_node     text COLLATE "C",
    reason       text COLLATE "C",
    outcome      smallint,
    serial       text COLLATE "C",
    PRIMARY KEY (family, local)
);
CREATE INDEX instances_by_age ON instances (open, position, local) WHERE position > 0;
CREATE INDEX instances_by_process ON instances (process, open, position, local, definition, tenant);
CREATE INDEX instances_by_end ON instances (ended DESC NULLS LAST, position DESC, local DESC, process)
    WHERE open = 0 AND position > 0;
CREATE INDEX instances_suspended ON instances (open, position, local) WHERE suspended = 1;
CREATE INDEX instances_by_business_key ON instances (business_key) WHERE business_key IS NOT NULL;
CREATE INDEX instances_by_serial ON instances (serial) WHERE serial IS NOT NULL;
CREATE INDEX instances_by_starter ON instances (starter, open, position, local) WHERE starter IS NOT NULL;

-- With `open` in the key, a family's open tasks are found without passing its ended ones.
CREATE TABLE tasks (
    family      bigint NOT NULL,
    open        smallint NOT NULL,
    local       bigint NOT NULL,
    position    bigint NOT NULL,
    instance    bigint NOT NULL,
    token       bigint NOT NULL,
    node        text COLLATE "C" NOT NULL,
    created     bigint NOT NULL,
    priority    bigint NOT NULL,
    assignee    text COLLATE "C",
    owner       text COLLATE "C",
    delegation  smallint,
    claimed     bigint,
    due         bigint,
    follow_up   bigint,
    ended       bigint,
    ending      smallint,
    ended_by    text COLLATE "C",
    visit       bigint NOT NULL,
    hold        smallint,
    verdict     smallint,
    doer        text COLLATE "C",
    name        text COLLATE "C",
    category    text COLLATE "C",
    form_key    text COLLATE "C",
    reason      text COLLATE "C",
    description text COLLATE "C",
    PRIMARY KEY (family, open, local)
);
CREATE INDEX tasks_by_age ON tasks (open, position, local) WHERE position > 0;
CREATE INDEX tasks_by_assignee ON tasks (open, assignee, position, local) WHERE assignee IS NOT NULL;
CREATE INDEX tasks_by_doer ON tasks (doer, ended DESC NULLS LAST, position DESC, local DESC) WHERE doer IS NOT NULL;

CREATE TABLE links (
    family   bigint NOT NULL,
    owner    bigint NOT NULL,
    is_group smallint NOT NULL,
    party    text COLLATE "C" NOT NULL,
    role     text COLLATE "C" NOT NULL,
    offered  smallint NOT NULL,
    position bigint,
    PRIMARY KEY (family, owner, is_group, party, role)
);
CREATE INDEX links_by_offer ON links (party, is_group, position, owner) WHERE offered = 1;

CREATE TABLE variables (
    family       bigint NOT NULL,
    owner        bigint NOT NULL,
    name         text COLLATE "C" NOT NULL,
    indexed_name text COLLATE "C",
    class        smallint NOT NULL,
    number       numeric NOT NULL,
    text         text COLLATE "C" NOT NULL,
    PRIMARY KEY (family, owner, name)
);
CREATE INDEX variables_by_value ON variables (indexed_name, class, number, left(text, 200))
    WHERE indexed_name IS NOT NULL;

CREATE TABLE indexed_variables (name text COLLATE "C" PRIMARY KEY);

-- Records that belong to no family

CREATE TABLE documents (
    shelf    text COLLATE "C" NOT NULL,
    key      text COLLATE "C" NOT NULL,
    revision bigint NOT NULL,
    content  bytea NOT NULL,
    PRIMARY KEY (shelf, key)
);

-- `number` is that of a family, a definition or a deployment, as `kind` says.
CREATE TABLE former_ids (
    kind   bigint NOT NULL,
    id     text COLLATE "C" NOT NULL,
    number bigint NOT NULL,
    local  bigint NOT NULL,
    born   bigint NOT NULL,
    PRIMARY KEY (kind, id)
);

-- People

CREATE TABLE organisation (
    revision bigint NOT NULL,
    content  bytea
);
INSERT INTO organisation VALUES (0, NULL);

CREATE TABLE proxies (
    id         bigint PRIMARY KEY GENERATED BY DEFAULT AS IDENTITY,
    principal  text COLLATE "C" NOT NULL,
    deputy     text COLLATE "C" NOT NULL,
    begins     bigint NOT NULL,
    ends       bigint,
    processes  bytea NOT NULL,
    open_tasks smallint NOT NULL,
    set_by     text COLLATE "C" NOT NULL,
    tenant     text COLLATE "C"
);
CREATE INDEX proxies_by_principal ON proxies (principal);
CREATE INDEX proxies_by_deputy ON proxies (deputy);

CREATE TABLE copies (
    family   bigint NOT NULL,
    instance bigint NOT NULL,
    reader   text COLLATE "C" NOT NULL,
    position bigint NOT NULL,
    sender   text COLLATE "C",
    sent     bigint NOT NULL,
    read     bigint,
    PRIMARY KEY (family, instance, reader)
);
CREATE INDEX copies_by_reader ON copies (reader, position, instance);
CREATE INDEX copies_unread ON copies (reader, read, position, instance) WHERE read IS NULL;

CREATE TABLE readings (
    family   bigint NOT NULL,
    revision bigint NOT NULL,
    instance bigint NOT NULL,
    reader   text COLLATE "C" NOT NULL,
    read     bigint NOT NULL,
    PRIMARY KEY (family, revision, instance, reader)
);

CREATE TABLE serials (
    tenant text COLLATE "C" NOT NULL,
    prefix text COLLATE "C" NOT NULL,
    suffix text COLLATE "C" NOT NULL,
    last   bigint NOT NULL,
    PRIMARY KEY (tenant, prefix, suffix)
);

-- What waits

CREATE TABLE jobs (
    family        bigint NOT NULL,
    local         bigint NOT NULL,
    position      bigint NOT NULL,
    instance      bigint NOT NULL,
    token         bigint NOT NULL,
    created       bigint NOT NULL,
    kind          smallint NOT NULL,
    due           bigint NOT NULL,
    ready         bigint,
    runner        bigint,
    priority      bigint NOT NULL,
    attempts_left bigint NOT NULL,
    failures      bigint NOT NULL,
    own_attempts  smallint NOT NULL,
    visit         bigint,
    changed       bigint NOT NULL,
    node          text COLLATE "C" NOT NULL,
    topic         text COLLATE "C",
    worker        text COLLATE "C",
    account       text COLLATE "C",
    details       bigint,
    cause         text COLLATE "C",
    error         text COLLATE "C",
    PRIMARY KEY (family, local)
) WITH (autovacuum_vacuum_scale_factor = 0.02);
CREATE INDEX jobs_by_age ON jobs (position, local);
CREATE INDEX jobs_by_ready ON jobs (ready, position, local) WHERE ready IS NOT NULL AND topic IS NULL;
CREATE INDEX jobs_by_topic ON jobs (topic, ready, priority DESC, position, local) WHERE topic IS NOT NULL;
CREATE INDEX jobs_by_due ON jobs (due DESC NULLS LAST, position DESC, local DESC);
CREATE INDEX jobs_that_failed ON jobs (position, local) WHERE attempts_left = 0;

CREATE TABLE subscriptions (
    family   bigint NOT NULL,
    local    bigint NOT NULL,
    position bigint NOT NULL,
    instance bigint NOT NULL,
    token    bigint NOT NULL,
    created  bigint NOT NULL,
    node     text COLLATE "C" NOT NULL,
    kind     smallint NOT NULL,
    name     text COLLATE "C",
    PRIMARY KEY (family, local)
);
CREATE INDEX subscriptions_by_age ON subscriptions (position, local);
CREATE INDEX subscriptions_by_name ON subscriptions (name, kind, position, local);

CREATE TABLE broadcasts (
    position  bigint NOT NULL,
    broadcast bigint NOT NULL,
    hops      bigint NOT NULL,
    content   bytea NOT NULL,
    PRIMARY KEY (position, broadcast)
);

CREATE TABLE deliveries (
    position      bigint NOT NULL,
    broadcast     bigint NOT NULL,
    receiver      bigint NOT NULL,
    family        bigint,
    subscriptions bytea,
    definition    bigint,
    node          bigint,
    PRIMARY KEY (position, broadcast, receiver)
);

CREATE TABLE requests (
    key         text COLLATE "C" PRIMARY KEY,
    expires     bigint NOT NULL,
    fingerprint bytea NOT NULL,
    reply       bytea NOT NULL
);
CREATE INDEX requests_by_expiry ON requests (expires);

-- Writing side by side. The functions are given the sequence, whose oid keeps apart the locks of different schemas.

CREATE SEQUENCE positions MINVALUE 0;
SELECT setval('positions', 0);

-- Joins the writers, takes locks and draws positions. Returns the positions, and then the locks that it did not get.
CREATE FUNCTION claim(positions regclass, locks bigint[], waits boolean, wanted integer) RETURNS bigint[]
LANGUAGE plpgsql AS $$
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

-- Waits until there is no other writer, and keeps new ones out. Behind a long transaction it lets them pass meanwhile.
CREATE FUNCTION exclude_writers(positions regclass) RETURNS void
LANGUAGE plpgsql SET lock_timeout = '250ms' AS $$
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

-- The last position that no running transaction can come before, and the last that has been drawn.
CREATE FUNCTION horizon(positions regclass) RETURNS bigint[]
LANGUAGE plpgsql AS $$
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
