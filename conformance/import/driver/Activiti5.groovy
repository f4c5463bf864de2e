class Activiti5 extends Vendor {
    final String rootPackage = 'org.activiti.engine'
}
