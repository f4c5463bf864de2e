//! A durable workflow engine that runs Activiti, Flowable and Camunda 7 files unchanged.
