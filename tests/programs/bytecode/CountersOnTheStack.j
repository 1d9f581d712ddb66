; iinc changes a local while copies of its old value wait on the stack and in another local.
.method public execute()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 3
    iconst_5
    invokestatic probe/Program/p(I)I
    istore_1
    iload_1
    iload_1
    istore_2
    iinc 1 1
    iload_1
    iinc 1 1
    invokestatic probe/Program/p()V
    i2l
    invokestatic probe/Program/log(J)V
    i2l
    invokestatic probe/Program/log(J)V
    iload_1
    i2l
    invokestatic probe/Program/log(J)V
    iload_2
    i2l
    invokestatic probe/Program/log(J)V
    iconst_3
    istore_1
    iload_1
    iinc 1 -1
    invokestatic probe/Program/p()V
    i2l
    invokestatic probe/Program/log(J)V
    iload_1
    i2l
    invokestatic probe/Program/log(J)V
    return
.end method
