module()
