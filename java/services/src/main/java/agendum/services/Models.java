package agendum.services;

import static agendum.services.Reflection.call;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;

/** BPMN files to and from the vendor's object model, by the vendor's own converter. */
final class Models {
  private Models() {}

  static Object parse(Client client, byte[] file) {
    ByteArrayInputStream in = new ByteArrayInputStream(file);
    if (client.flavour == Flavour.CAMUNDA7) {
      return call(client.vendor.type("model.bpmn.Bpmn"), "readModelFromStream", in);
    }
    XMLInputFactory xml = XMLInputFactory.newInstance();
    xml.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    xml.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    try {
      return call(converter(client), "convertToBpmnModel", xml.createXMLStreamReader(in));
    } catch (XMLStreamException malformed) {
      throw client.vendor.exception("the deployed file is not BPMN", malformed);
    }
  }

  static byte[] print(Client client, Object model) {
    return client.flavour == Flavour.CAMUNDA7
        ? ((String) call(client.vendor.type("model.bpmn.Bpmn"), "convertToString", model))
            .getBytes(UTF_8)
        : (byte[]) call(converter(client), "convertToXML", model);
  }

  /** As the file writes it. Null if there is no such user task. */
  static String formKey(Client client, String definition, String node) {
    boolean isCamunda = client.flavour == Flavour.CAMUNDA7;
    Object model = client.definitions.model(definition);
    Object task = call(model, isCamunda ? "getModelElementById" : "getFlowElement", node);
    return client
            .vendor
            .type("bpmn.model.UserTask", "model.bpmn.instance.UserTask")
            .isInstance(task)
        ? (String) call(task, isCamunda ? "getCamundaFormKey" : "getFormKey")
        : null;
  }

  /** Camunda's attribute {@code isStartableInTasklist}. */
  static Object isStartable(Client client, Row definition) {
    Object model = client.definitions.model(definition.text("id"));
    Object process = call(model, "getModelElementById", definition.text("key"));
    return call(process, "isCamundaStartableInTasklist");
  }

  private static Object converter(Client client) {
    return Reflection.make(client.vendor.type("bpmn.converter.BpmnXMLConverter"));
  }
}
