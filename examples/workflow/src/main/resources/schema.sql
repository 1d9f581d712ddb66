-- db-scheduler's table. An open order is one row, with its save in task_data.
create table if not exists scheduled_tasks (
    task_name varchar not null,
    task_instance varchar not null,
    task_data bytea,
    execution_time timestamp with time zone not null,
    picked boolean not null,
    picked_by varchar,
    last_success timestamp with time zone,
    last_failure timestamp with time zone,
    consecutive_failures int,
    last_heartbeat timestamp with time zone,
    version bigint not null,
    primary key (task_name, task_instance)
);
create index if not exists execution_time_idx on scheduled_tasks (execution_time);

create sequence if not exists order_numbers;

create table if not exists answers (order_id varchar primary key, answer varchar not null);

-- What the warehouse, the bank and the mail have done. Real ones keep this themselves.
create table if not exists effects (
    position bigint generated always as identity,
    effect_key varchar primary key,
    effect varchar not null
);
