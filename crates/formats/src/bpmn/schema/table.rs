//! What the BPMN 2.0 schema allows, as data.

/// Each row: the names that share it, the row that it extends, its attributes, and its children.
///
/// A name ending in `!` is required and one in `*` may repeat. A child's name also admits all that derives from it.
/// Rows whose names begin with `_` are abstract, and so is the child `_any`, which admits text and foreign elements.
#[rustfmt::skip]
pub const SHAPES: &[(&str, &str, &str, &str)] = &[
    ("_base", "", "id", "documentation* extensionElements"),
    ("_text", "", "", "_any"),
    ("definitions", "", "id name targetNamespace expressionLanguage typeLanguage exporter exporterVersion",
        "import* extension* _root* relationship*"),
    ("import", "", "namespace! location! importType!", ""),
    ("extension", "", "definition mustUnderstand", "documentation*"),
    ("relationship", "_base", "type! direction", "source* target*"),
    ("documentation", "_text", "id textFormat", ""),
    ("extensionElements", "", "", ""),
    ("script text incoming outgoing source target supports categoryValueRef flowNodeRef sourceRef targetRef \
      eventDefinitionRef resourceRef operationRef inMessageRef outMessageRef errorRef supportedInterfaceRef \
      loopDataInputRef loopDataOutputRef dataInputRefs optionalInputRefs whileExecutingInputRefs outputSetRefs \
      dataOutputRefs optionalOutputRefs whileExecutingOutputRefs inputSetRefs", "_text", "", ""),
    ("_expression", "_base", "language evaluatesToTypeRef", "_any"),
    ("expression conditionExpression condition completionCondition activationCondition loopCardinality loopCondition \
      timeDate timeDuration timeCycle transformation from to", "_expression", "", ""),
    ("formalExpression", "expression", "", ""),

    // Declarations
    ("_root", "_base", "", ""),
    ("message", "_root", "name itemRef", ""),
    ("signal", "_root", "name structureRef", ""),
    ("error", "_root", "name errorCode structureRef", ""),
    ("escalation", "_root", "name escalationCode structureRef", ""),
    ("itemDefinition", "_root", "structureRef isCollection itemKind", ""),
    ("dataStore", "_root", "name capacity isUnlimited itemSubjectRef", "dataState"),
    ("resource", "_root", "name!", "resourceParameter*"),
    ("resourceParameter", "_base", "name type isRequired", ""),
    ("interface", "_root", "name! implementationRef", "operation*"),
    ("operation", "_base", "name! implementationRef", "inMessageRef! outMessageRef errorRef*"),
    ("category", "_root", "name", "categoryValue*"),
    ("categoryValue", "_base", "value", ""),
    ("endPoint", "_root", "", ""),
    ("partnerEntity partnerRole", "_root", "name", "participantRef*"),
    ("correlationProperty", "_root", "name type", "correlationPropertyRetrievalExpression*"),
    ("correlationPropertyRetrievalExpression", "_base", "messageRef!", "messagePath!"),
    ("messagePath dataPath", "_expression", "", ""),
    ("correlationSubscription", "_base", "correlationKeyRef!", "correlationPropertyBinding*"),
    ("correlationPropertyBinding", "_base", "correlationPropertyRef!", "dataPath!"),

    // Processes
    ("_callable", "_root", "name", "supportedInterfaceRef* ioSpecification ioBinding*"),
    ("process", "_callable", "processType isClosed isExecutable definitionalCollaborationRef",
        "auditing monitoring property* laneSet* _flowElement* _artifact* resourceRole* \
         correlationSubscription* supports*"),
    ("globalTask", "_callable", "", "resourceRole*"),
    ("globalManualTask", "globalTask", "", ""),
    ("globalBusinessRuleTask", "globalTask", "implementation", ""),
    ("globalUserTask", "globalTask", "implementation", "rendering*"),
    ("globalScriptTask", "globalTask", "scriptLanguage", "script"),
    ("auditing monitoring rendering", "_base", "", ""),
    ("laneSet childLaneSet", "_base", "name", "lane*"),
    ("lane", "_base", "name partitionElementRef", "partitionElement flowNodeRef* childLaneSet"),
    ("partitionElement", "_base", "name", "_any"),
    ("_artifact", "_base", "", ""),
    ("association", "_artifact", "sourceRef! targetRef! associationDirection", ""),
    ("group", "_artifact", "categoryValueRef", ""),
    ("textAnnotation", "_artifact", "textFormat", "text"),
    ("_flowElement", "_base", "name", "auditing monitoring categoryValueRef*"),
    ("sequenceFlow", "_flowElement", "sourceRef! targetRef! isImmediate", "conditionExpression"),
    ("_flowNode", "_flowElement", "", "incoming* outgoing*"),

    // Data
    ("dataObject", "_flowElement", "itemSubjectRef isCollection", "dataState"),
    ("dataObjectReference", "_flowElement", "itemSubjectRef dataObjectRef", "dataState"),
    ("dataStoreReference", "_flowElement", "itemSubjectRef dataStoreRef", "dataState"),
    ("dataState", "_base", "name", ""),
    ("property", "_base", "name itemSubjectRef", "dataState"),
    ("dataInput dataOutput inputDataItem outputDataItem", "_base", "name itemSubjectRef isCollection", "dataState"),
    ("ioSpecification", "_base", "", "dataInput* dataOutput* inputSet* outputSet*"),
    ("ioBinding", "_base", "operationRef! inputDataRef! outputDataRef!", ""),
    ("inputSet", "_base", "name", "dataInputRefs* optionalInputRefs* whileExecutingInputRefs* outputSetRefs*"),
    ("outputSet", "_base", "name", "dataOutputRefs* optionalOutputRefs* whileExecutingOutputRefs* inputSetRefs*"),
    ("_dataAssociation", "_base", "", "sourceRef* targetRef transformation assignment*"),
    ("dataInputAssociation dataOutputAssociation", "_dataAssociation", "", ""),
    ("assignment", "_base", "", "from! to!"),

    // Activities
    ("_activity", "_flowNode", "isForCompensation startQuantity completionQuantity default",
        "ioSpecification property* dataInputAssociation* dataOutputAssociation* resourceRole* _loop"),
    ("task manualTask", "_activity", "", ""),
    ("userTask", "_activity", "implementation", "rendering*"),
    ("serviceTask", "_activity", "implementation operationRef", ""),
    ("sendTask", "_activity", "implementation messageRef operationRef", ""),
    ("receiveTask", "_activity", "implementation instantiate messageRef operationRef", ""),
    ("businessRuleTask", "_activity", "implementation", ""),
    ("scriptTask", "_activity", "scriptFormat", "script"),
    ("callActivity", "_activity", "calledElement", ""),
    ("subProcess", "_activity", "triggeredByEvent", "laneSet* _flowElement* _artifact*"),
    ("transaction", "subProcess", "method", ""),
    ("adHocSubProcess", "subProcess", "cancelRemainingInstances ordering", "completionCondition"),
    ("_loop", "_base", "", ""),
    ("standardLoopCharacteristics", "_loop", "testBefore loopMaximum", "loopCondition"),
    ("multiInstanceLoopCharacteristics", "_loop", "isSequential behavior oneBehaviorEventRef noneBehaviorEventRef",
        "loopCardinality loopDataInputRef loopDataOutputRef inputDataItem outputDataItem complexBehaviorDefinition* \
         completionCondition"),
    ("complexBehaviorDefinition", "_base", "", "condition! event"),
    ("resourceRole", "_base", "name", "resourceRef resourceParameterBinding* resourceAssignmentExpression"),
    ("performer humanPerformer potentialOwner", "resourceRole", "", ""),
    ("resourceParameterBinding", "_base", "parameterRef!", "expression!"),
    ("resourceAssignmentExpression", "_base", "", "expression!"),

    // Gateways
    ("_gateway", "_flowNode", "gatewayDirection", ""),
    ("parallelGateway", "_gateway", "", ""),
    ("exclusiveGateway inclusiveGateway", "_gateway", "default", ""),
    ("complexGateway", "_gateway", "default", "activationCondition"),
    ("eventBasedGateway", "_gateway", "instantiate eventGatewayType", ""),

    // Events
    ("_event", "_flowNode", "", "property* _eventDefinition* eventDefinitionRef*"),
    ("_catch", "_event", "parallelMultiple", "dataOutput* dataOutputAssociation* outputSet"),
    ("_throw", "_event", "", "dataInput* dataInputAssociation* inputSet"),
    ("startEvent", "_catch", "isInterrupting", ""),
    ("intermediateCatchEvent", "_catch", "", ""),
    ("boundaryEvent", "_catch", "attachedToRef! cancelActivity", ""),
    ("endEvent intermediateThrowEvent implicitThrowEvent event", "_throw", "", ""),
    ("_eventDefinition", "_root", "", ""),
    ("cancelEventDefinition terminateEventDefinition", "_eventDefinition", "", ""),
    ("compensateEventDefinition", "_eventDefinition", "waitForCompletion activityRef", ""),
    ("conditionalEventDefinition", "_eventDefinition", "", "condition!"),
    ("errorEventDefinition", "_eventDefinition", "errorRef", ""),
    ("escalationEventDefinition", "_eventDefinition", "escalationRef", ""),
    ("linkEventDefinition", "_eventDefinition", "name!", "source* target"),
    ("messageEventDefinition", "_eventDefinition", "messageRef", "operationRef"),
    ("signalEventDefinition", "_eventDefinition", "signalRef", ""),
    ("timerEventDefinition", "_eventDefinition", "", "timeDate timeDuration timeCycle"),

    // Collaborations, conversations and choreographies, which are only drawn
    ("collaboration", "_root", "name isClosed",
        "participant* messageFlow* _artifact* _conversationNode* conversationAssociation* participantAssociation* \
         messageFlowAssociation* correlationKey* choreographyRef* conversationLink*"),
    ("globalConversation", "collaboration", "", ""),
    ("choreography", "collaboration", "", "_flowElement*"),
    ("globalChoreographyTask", "choreography", "initiatingParticipantRef", ""),
    ("participant", "_base", "name processRef", "interfaceRef* endPointRef* participantMultiplicity"),
    ("participantMultiplicity", "_base", "minimum maximum", ""),
    ("participantAssociation", "_base", "", "innerParticipantRef! outerParticipantRef!"),
    ("messageFlow", "_base", "name sourceRef! targetRef! messageRef", ""),
    ("messageFlowAssociation", "_base", "innerMessageFlowRef! outerMessageFlowRef!", ""),
    ("correlationKey", "_base", "name", "correlationPropertyRef*"),
    ("_conversationNode", "_base", "name", "participantRef* messageFlowRef* correlationKey*"),
    ("conversation", "_conversationNode", "", ""),
    ("subConversation", "_conversationNode", "", "_conversationNode*"),
    ("callConversation", "_conversationNode", "calledCollaborationRef", "participantAssociation*"),
    ("conversationAssociation", "_base", "innerConversationNodeRef! outerConversationNodeRef!", ""),
    ("conversationLink", "_base", "name sourceRef! targetRef!", ""),
    ("_choreographyActivity", "_flowNode", "initiatingParticipantRef! loopType", "participantRef* correlationKey*"),
    ("choreographyTask", "_choreographyActivity", "", "messageFlowRef*"),
    ("subChoreography", "_choreographyActivity", "", "_flowElement* _artifact*"),
    ("callChoreography", "_choreographyActivity", "calledChoreographyRef", "participantAssociation*"),
    ("participantRef messageFlowRef interfaceRef endPointRef choreographyRef correlationPropertyRef \
      innerParticipantRef outerParticipantRef", "_text", "", ""),
];

pub const BOOLEANS: &str = "cancelActivity cancelRemainingInstances instantiate isClosed isCollection isExecutable \
    isForCompensation isImmediate isInterrupting isRequired isSequential isUnlimited mustUnderstand parallelMultiple \
    testBefore triggeredByEvent waitForCompletion";

pub const INTEGERS: &str = "capacity completionQuantity loopMaximum maximum minimum startQuantity";

/// Attributes that take one of a few words.
pub const ENUMERATIONS: &[(&str, &[&str])] = &[
    ("associationDirection", &["None", "One", "Both"]),
    ("behavior", &["None", "One", "All", "Complex"]),
    ("direction", &["None", "Forward", "Backward", "Both"]),
    ("eventGatewayType", &["Exclusive", "Parallel"]),
    ("gatewayDirection", &["Unspecified", "Converging", "Diverging", "Mixed"]),
    ("itemKind", &["Information", "Physical"]),
    ("loopType", &["None", "Standard", "MultiInstanceSequential", "MultiInstanceParallel"]),
    ("ordering", &["Parallel", "Sequential"]),
    ("processType", &["None", "Public", "Private"]),
];
