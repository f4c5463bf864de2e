-- Times are milliseconds since 1970. No tenant is the empty text. `position` is the commit that made a row.
-- Keys lead with the family, so that one command's rows lie together and new ones lie at the end.

CREATE TABLE counters (
    last_family      INTEGER NOT NULL,
    last_deployment  INTEGER NOT NULL,
    last_definition  INTEGER NOT NULL,
    retired_position INTEGER NOT NULL,
    catalogue        INTEGER NOT NULL
) STRICT;
INSERT INTO counters VALUES (0, 0, 0, 0, 0);

-- The catalogue

CREATE TABLE deployments (
    id       INTEGER PRIMARY KEY,
    name     TEXT,
    category TEXT,
    tenant   TEXT NOT NULL,
    deployed INTEGER NOT NULL,
    deleted  INTEGER NOT NULL
) STRICT;

CREATE TABLE resources (
    deployment INTEGER NOT NULL,
    name       TEXT NOT NULL,
    bytes      BLOB NOT NULL,
    PRIMARY KEY (deployment, name)
) STRICT;

CREATE TABLE definitions (
    id          INTEGER PRIMARY KEY,
    key         TEXT NOT NULL,
    tenant      TEXT NOT NULL,
    version     INTEGER NOT NULL,
    latest      INTEGER NOT NULL,
    deleted     INTEGER NOT NULL,
    active_from INTEGER NOT NULL,
    active_to   INTEGER,
    deployment  INTEGER NOT NULL,
    resource    TEXT NOT NULL,
    dialect     TEXT NOT NULL,
    name        TEXT,
    category    TEXT,
    version_tag TEXT,
    description TEXT,
    ids         BLOB NOT NULL
) STRICT;
CREATE INDEX definitions_by_key ON definitions (key, tenant, latest);
CREATE INDEX definitions_by_deployment ON definitions (deployment);

CREATE TABLE starters (
    definition INTEGER NOT NULL,
    is_group   INTEGER NOT NULL,
    party      TEXT NOT NULL,
    PRIMARY KEY (definition, is_group, party)
) STRICT, WITHOUT ROWID;

CREATE TABLE start_triggers (
    name       TEXT NOT NULL,
    kind       INTEGER NOT NULL,
    definition INTEGER NOT NULL,
    node       INTEGER NOT NULL,
    PRIMARY KEY (name, kind, definition, node)
) STRICT, WITHOUT ROWID;

CREATE TABLE start_timers (
    definition    INTEGER NOT NULL,
    node          INTEGER NOT NULL,
    turn          INTEGER NOT NULL,
    due           INTEGER,
    ready         INTEGER,
    runner        INTEGER,
    attempts_left INTEGER NOT NULL,
    recurrence    BLOB,
    error         TEXT,
    PRIMARY KEY (definition, node)
) STRICT, WITHOUT ROWID;
CREATE INDEX start_timers_by_ready ON start_timers (ready) WHERE ready IS NOT NULL;

-- What has happened

CREATE TABLE journal (
    position INTEGER PRIMARY KEY,
    family   INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    previous INTEGER,
    command  INTEGER NOT NULL,
    entry    BLOB NOT NULL
) STRICT;

CREATE TABLE families (
    family     INTEGER PRIMARY KEY,
    revision   INTEGER NOT NULL,
    head       INTEGER NOT NULL,
    holder     INTEGER,
    held_until INTEGER
) STRICT;

-- Readers of the feed, each with the position up to which it has had it.
CREATE TABLE followers (
    name     TEXT PRIMARY KEY,
    position INTEGER NOT NULL,
    expires  INTEGER
) STRICT, WITHOUT ROWID;

-- Erased families whose journals stay until every follower has had them.
CREATE TABLE departed (
    head     INTEGER PRIMARY KEY,
    family   INTEGER NOT NULL,
    revision INTEGER NOT NULL
) STRICT;
CREATE INDEX departed_by_family ON departed (family);

CREATE TABLE snapshots (
    family   INTEGER PRIMARY KEY,
    revision INTEGER NOT NULL,
    state    BLOB NOT NULL
) STRICT;

CREATE TABLE large_values (
    family INTEGER NOT NULL,
    local  INTEGER NOT NULL,
    value  BLOB NOT NULL,
    PRIMARY KEY (family, local)
) STRICT;

-- What queries read

CREATE TABLE instances (
    family       INTEGER NOT NULL,
    local        INTEGER NOT NULL,
    open         INTEGER NOT NULL,
    position     INTEGER NOT NULL,
    process      TEXT NOT NULL,
    definition   INTEGER NOT NULL,
    tenant       TEXT NOT NULL,
    suspended    INTEGER NOT NULL,
    business_key TEXT,
    name         TEXT,
    parent       INTEGER,
    starter      TEXT,
    started      INTEGER NOT NULL,
    start_node   TEXT NOT NULL,
    ended        INTEGER,
    ending       INTEGER,
    end_node     TEXT,
    reason       TEXT,
    outcome      INTEGER,
    serial       TEXT,
    PRIMARY KEY (family, local)
) STRICT, WITHOUT ROWID;
CREATE INDEX instances_by_age ON instances (open, position, local);
CREATE INDEX instances_by_process ON instances (process, open, position, local, definition, tenant);
CREATE INDEX instances_by_end ON instances (open, ended, position, local, process) WHERE open = 0;
CREATE INDEX instances_suspended ON instances (open, position, local) WHERE suspended = 1;
CREATE INDEX instances_by_business_key ON instances (business_key) WHERE business_key IS NOT NULL;
CREATE INDEX instances_by_serial ON instances (serial) WHERE serial IS NOT NULL;
CREATE INDEX instances_by_starter ON instances (starter, open, position, local) WHERE starter IS NOT NULL;

-- With `open` in the key, a family's open tasks are found without passing its ended ones.
CREATE TABLE tasks (
    family      INTEGER NOT NULL,
    open        INTEGER NOT NULL,
    local       INTEGER NOT NULL,
    position    INTEGER NOT NULL,
    instance    INTEGER NOT NULL,
    token       INTEGER NOT NULL,
    node        TEXT NOT NULL,
    created     INTEGER NOT NULL,
    priority    INTEGER NOT NULL,
    assignee    TEXT,
    owner       TEXT,
    delegation  INTEGER,
    claimed     INTEGER,
    due         INTEGER,
    follow_up   INTEGER,
    ended       INTEGER,
    ending      INTEGER,
    ended_by    TEXT,
    visit       INTEGER NOT NULL,
    hold        INTEGER,
    verdict     INTEGER,
    doer        TEXT,
    name        TEXT,
    category    TEXT,
    form_key    TEXT,
    reason      TEXT,
    description TEXT,
    PRIMARY KEY (family, open, local)
) STRICT, WITHOUT ROWID;
CREATE INDEX tasks_by_age ON tasks (open, position, local);
CREATE INDEX tasks_by_assignee ON tasks (open, assignee, position, local) WHERE assignee IS NOT NULL;
CREATE INDEX tasks_by_doer ON tasks (doer, open, ended, position, local) WHERE doer IS NOT NULL;

CREATE TABLE links (
    family   INTEGER NOT NULL,
    owner    INTEGER NOT NULL,
    is_group INTEGER NOT NULL,
    party    TEXT NOT NULL,
    role     TEXT NOT NULL,
    offered  INTEGER NOT NULL,
    position INTEGER,
    PRIMARY KEY (family, owner, is_group, party, role)
) STRICT, WITHOUT ROWID;
CREATE INDEX links_by_offer ON links (party, is_group, position, owner) WHERE offered = 1;

CREATE TABLE variables (
    family       INTEGER NOT NULL,
    owner        INTEGER NOT NULL,
    name         TEXT NOT NULL,
    indexed_name TEXT,
    class        INTEGER NOT NULL,
    number       ANY NOT NULL,
    text         TEXT NOT NULL,
    PRIMARY KEY (family, owner, name)
) STRICT, WITHOUT ROWID;
CREATE INDEX variables_by_value ON variables (indexed_name, class, number, text) WHERE indexed_name IS NOT NULL;

CREATE TABLE indexed_variables (name TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- Records that belong to no family

CREATE TABLE documents (
    shelf    TEXT NOT NULL,
    key      TEXT NOT NULL,
    revision INTEGER NOT NULL,
    content  BLOB NOT NULL,
    PRIMARY KEY (shelf, key)
) STRICT;

-- `number` is that of a family, a definition or a deployment, as `kind` says.
CREATE TABLE former_ids (
    kind   INTEGER NOT NULL,
    id     TEXT NOT NULL,
    number INTEGER NOT NULL,
    local  INTEGER NOT NULL,
    born   INTEGER NOT NULL,
    PRIMARY KEY (kind, id)
) STRICT, WITHOUT ROWID;

-- People

CREATE TABLE organisation (
    revision INTEGER NOT NULL,
    content  BLOB
) STRICT;
INSERT INTO organisation VALUES (0, NULL);

CREATE TABLE proxies (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    principal  TEXT NOT NULL,
    deputy     TEXT NOT NULL,
    begins     INTEGER NOT NULL,
    ends       INTEGER,
    processes  BLOB NOT NULL,
    open_tasks INTEGER NOT NULL,
    set_by     TEXT NOT NULL,
    tenant     TEXT
) STRICT;
CREATE INDEX proxies_by_principal ON proxies (principal);
CREATE INDEX proxies_by_deputy ON proxies (deputy);

CREATE TABLE copies (
    family   INTEGER NOT NULL,
    instance INTEGER NOT NULL,
    reader   TEXT NOT NULL,
    position INTEGER NOT NULL,
    sender   TEXT,
    sent     INTEGER NOT NULL,
    read     INTEGER,
    PRIMARY KEY (family, instance, reader)
) STRICT, WITHOUT ROWID;
CREATE INDEX copies_by_reader ON copies (reader, position, instance);
CREATE INDEX copies_unread ON copies (reader, read, position, instance) WHERE read IS NULL;

CREATE TABLE readings (
    family   INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    instance INTEGER NOT NULL,
    reader   TEXT NOT NULL,
    read     INTEGER NOT NULL,
    PRIMARY KEY (family, revision, instance, reader)
) STRICT, WITHOUT ROWID;

CREATE TABLE serials (
    tenant TEXT NOT NULL,
    prefix TEXT NOT NULL,
    suffix TEXT NOT NULL,
    last   INTEGER NOT NULL,
    PRIMARY KEY (tenant, prefix, suffix)
) STRICT, WITHOUT ROWID;

-- What waits

CREATE TABLE jobs (
    family        INTEGER NOT NULL,
    local         INTEGER NOT NULL,
    position      INTEGER NOT NULL,
    instance      INTEGER NOT NULL,
    token         INTEGER NOT NULL,
    created       INTEGER NOT NULL,
    kind          INTEGER NOT NULL,
    due           INTEGER NOT NULL,
    ready         INTEGER,
    runner        INTEGER,
    priority      INTEGER NOT NULL,
    attempts_left INTEGER NOT NULL,
    failures      INTEGER NOT NULL,
    own_attempts  INTEGER NOT NULL,
    visit         INTEGER,
    changed       INTEGER NOT NULL,
    node          TEXT NOT NULL,
    topic         TEXT,
    worker        TEXT,
    account       TEXT,
    details       INTEGER,
    cause         TEXT,
    error         TEXT,
    PRIMARY KEY (family, local)
) STRICT, WITHOUT ROWID;
CREATE INDEX jobs_by_age ON jobs (position, local);
CREATE INDEX jobs_by_ready ON jobs (ready, position, local) WHERE ready IS NOT NULL AND topic IS NULL;
CREATE INDEX jobs_by_topic ON jobs (topic, ready, priority DESC, position, local) WHERE topic IS NOT NULL;
CREATE INDEX jobs_by_due ON jobs (due, position, local);
CREATE INDEX jobs_that_failed ON jobs (position, local) WHERE attempts_left = 0;

CREATE TABLE subscriptions (
    family   INTEGER NOT NULL,
    local    INTEGER NOT NULL,
    position INTEGER NOT NULL,
    instance INTEGER NOT NULL,
    token    INTEGER NOT NULL,
    created  INTEGER NOT NULL,
    node     TEXT NOT NULL,
    kind     INTEGER NOT NULL,
    name     TEXT,
    PRIMARY KEY (family, local)
) STRICT, WITHOUT ROWID;
CREATE INDEX subscriptions_by_age ON subscriptions (position, local);
CREATE INDEX subscriptions_by_name ON subscriptions (name, kind, position, local);

CREATE TABLE broadcasts (
    position  INTEGER NOT NULL,
    broadcast INTEGER NOT NULL,
    hops      INTEGER NOT NULL,
    content   BLOB NOT NULL,
    PRIMARY KEY (position, broadcast)
) STRICT, WITHOUT ROWID;

CREATE TABLE deliveries (
    position      INTEGER NOT NULL,
    broadcast     INTEGER NOT NULL,
    receiver      INTEGER NOT NULL,
    family        INTEGER,
    subscriptions BLOB,
    definition    INTEGER,
    node          INTEGER,
    PRIMARY KEY (position, broadcast, receiver)
) STRICT, WITHOUT ROWID;

CREATE TABLE requests (
    key         TEXT PRIMARY KEY,
    expires     INTEGER NOT NULL,
    fingerprint BLOB NOT NULL,
    reply       BLOB NOT NULL
) STRICT;
CREATE INDEX requests_by_expiry ON requests (expires);

-- The proportions of a large database, so that queries are planned for one from the first day. Each line gives the
-- rows of an index, and then how many of them share each longer prefix of its columns.
ANALYZE sqlite_schema;
INSERT INTO sqlite_stat1 (tbl, idx, stat) VALUES
    ('instances', 'instances', '1000000 1 1'),
    ('instances', 'instances_by_age', '1000000 500000 1 1'),
    ('instances', 'instances_by_process', '1000000 20000 10000 1 1 1 1'),
    ('instances', 'instances_by_end', '500000 500000 1 1 1 1'),
    ('instances', 'instances_suspended', '1000 1000 1 1'),
    ('instances', 'instances_by_business_key', '1000000 1'),
    ('instances', 'instances_by_starter', '1000000 200 100 1 1'),
    ('instances', 'instances_by_serial', '1000000 1'),
    ('tasks', 'tasks', '2000000 2 1 1'),
    ('tasks', 'tasks_by_age', '2000000 1000000 1 1'),
    ('tasks', 'tasks_by_assignee', '2000000 1000000 100 1 1'),
    ('tasks', 'tasks_by_doer', '2000000 100 100 1 1 1'),
    ('copies', 'copies', '1000000 2 2 1'),
    ('copies', 'copies_by_reader', '1000000 200 1 1'),
    ('copies', 'copies_unread', '100000 20 20 1 1'),
    ('links', 'links', '4000000 4 2 2 1 1'),
    ('links', 'links_by_offer', '100000 20 20 1 1'),
    ('variables', 'variables', '8000000 8 8 1'),
    ('variables', 'variables_by_value', '1000000 500000 500000 10 2'),
    ('jobs', 'jobs', '100000 1 1'),
    ('jobs', 'jobs_by_age', '100000 1 1'),
    ('jobs', 'jobs_by_ready', '100000 1 1 1'),
    ('jobs', 'jobs_by_topic', '50000 5000 5000 5000 1 1'),
    ('jobs', 'jobs_by_due', '100000 1 1 1'),
    ('jobs', 'jobs_that_failed', '100 1 1'),
    ('subscriptions', 'subscriptions', '100000 1 1'),
    ('subscriptions', 'subscriptions_by_age', '100000 1 1'),
    ('subscriptions', 'subscriptions_by_name', '100000 5000 5000 1 1');
ANALYZE sqlite_schema;
